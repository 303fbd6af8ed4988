package input

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
	"github.com/sluice-run/sluice/sandbox/userfile"
)

// Policy returns base as a policy file changes it.
func Policy(path string, base policies.Policy) (policies.Policy, error) {
	data, err := userfile.Read(path, base, policies.LimitWorkflow)
	if err != nil {
		return base, err
	}
	text := userfile.Text(data)
	file, err := policies.ParseFile([]byte(text), filepath.Dir(path))
	if err != nil {
		return base, placeProblems(path, text, err)
	}
	return file.Extend(base), nil
}

// placeProblems gives each problem of a policy file its file name and source line.
func placeProblems(path, text string, err error) error {
	problems := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		problems = joined.Unwrap()
	}
	lines := strings.Split(text, "\n")
	placed := make([]error, len(problems))
	for i, problem := range problems {
		failure := &sandbox.Error{Kind: sandbox.KindSyntax, Message: problem.Error(), File: path}
		if at, ok := errors.AsType[*policies.ParseError](problem); ok && at.Line >= 1 && at.Line <= len(lines) {
			failure.Message, failure.Line, failure.Column, failure.Excerpt = at.Message, at.Line, at.Column, lines[at.Line-1]
		}
		placed[i] = failure
	}
	return errors.Join(placed...)
}
