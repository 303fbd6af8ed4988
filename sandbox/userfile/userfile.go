// Package userfile reads the files that a user names: scripts, workflows, inputs.
// They need no right, as a lambda's files do, but each is held to a limit.
package userfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/broker"
)

// Read reads a file, and refuses one that is past a limit of the policy, even
// if it never ends. Its error is a [*runtimes.Error] that names the file.
func Read(path string, policy policies.Policy, limit policies.Limit) ([]byte, error) {
	data, err := read(path, limit, policy.Max(limit))
	if err == nil {
		return data, nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = &runtimes.Error{Kind: runtimes.KindSyntax, Message: fmt.Sprintf("cannot be read: %v", cause.Err)}
	}
	failure := broker.AsError(err)
	failure.File = path
	return nil, failure
}

func read(path string, limit policies.Limit, most int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return broker.ReadAll(file, info.Size(), limit, most)
}

// Text returns the text of a file as people save it: UTF-8 with or without a
// byte order mark, or UTF-16 with one, as PowerShell writes it.
func Text(data []byte) string { return broker.DecodeText(data) }

// CheckText returns a [*runtimes.Error], at the first byte that is amiss, unless the text of a file is UTF-8.
func CheckText(path, text string) error {
	if utf8.ValidString(text) {
		return nil
	}
	failure := &runtimes.Error{Kind: runtimes.KindSyntax, Message: "this is not UTF-8 text", File: path, Line: 1, Column: 1}
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			break
		}
		if failure.Column++; r == '\n' {
			failure.Line, failure.Column = failure.Line+1, 1
		}
	}
	return failure.WithHint("save the file as UTF-8")
}
