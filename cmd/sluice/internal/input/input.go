// Package input reads the files that a user names: scripts, their inputs, pins and policies.
// Each problem comes back with its place.
package input

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
	"github.com/sluice-run/sluice/sandbox/userfile"
)

// A Reader reads files within a policy's limits. The zero Reader has no standard input.
type Reader struct {
	// Stdin is what "-" names.
	Stdin io.Reader
	// OnFile, unless nil, is told of each file before it is read.
	OnFile func(paths ...string)
	// OnWarning, unless nil, is told what is odd in a file.
	OnWarning func(text string)
}

// Script reads a lambda. An empty language is that of its extension.
func Script(path string, language sandbox.Language, policy policies.Policy) (sandbox.Script, error) {
	script, err := sandbox.ReadScript(path, policy)
	if script.Language = cmp.Or(language, script.Language); err != nil || script.Language != "" {
		return script, err
	}
	failure := &sandbox.Error{Kind: sandbox.KindSyntax, File: path, Message: "unknown language"}
	if IsWorkflow(path) {
		return script, failure.WithHint("a workflow is run with sluice run")
	}
	return script, failure.WithHint("name the file .js, .ts, .py or .wasm, or give --language")
}

// Policy returns base as a policy file changes it.
func Policy(path string, base policies.Policy) (policies.Policy, error) {
	data, err := userfile.Read(path, base, policies.LimitWorkflow)
	if err != nil {
		return base, err
	}
	if strings.TrimSpace(userfile.Text(data)) == "" { // as a failed command leaves it, with the wider default in force
		failure := &sandbox.Error{Kind: sandbox.KindSyntax, File: path, Message: "the file is empty"}
		return base, failure.WithHint("write {} for the default rights")
	}
	settings, err := formats.ParsePolicy(data, formats.Options{Name: path, Dir: filepath.Dir(path), Policy: base})
	return settings.Extend(base), err
}

// IsLambda reports whether a path has the extension of a language.
func IsLambda(path string) bool {
	_, known := runtimes.LanguageOf(path)
	return known
}

// IsWorkflow reports whether a path has an extension that workflows usually have.
func IsWorkflow(path string) bool {
	return slices.Contains([]string{".json", ".yml", ".yaml"}, strings.ToLower(filepath.Ext(path)))
}

// Lambda reads the input of a script: from the JSON file whole, or else as one upstream task for each file.
func (r *Reader) Lambda(script, executionID, whole string, files []string, policy policies.Policy) (input sandbox.Input, err error) {
	if whole != "" {
		if len(files) > 0 {
			return input, errors.New("give either --input or upstream files, not both")
		}
		err = r.JSON(whole, policy, &input, false)
		return input, err
	}
	texts := make([]string, len(files))
	problems := make([]error, len(files))
	for i, file := range files {
		texts[i], problems[i] = r.text(file, policy)
	}
	name := strings.TrimSuffix(filepath.Base(script), filepath.Ext(script))
	input = sandbox.Texts(texts...)
	input.Meta = sandbox.Meta{TransformerID: name, LambdaName: name, DependencyCount: len(files), ExecutionID: executionID}
	return input, errors.Join(problems...)
}

// Pins gathers pins from JSON files, and then from settings of the form ID=FILE. A later one wins.
func (r *Reader) Pins(files, settings []string, policy policies.Policy) (map[string]string, error) {
	pins := map[string]string{}
	var problems []error
	for _, path := range files {
		var given map[string]string
		problems = append(problems, r.JSON(path, policy, &given, false))
		maps.Copy(pins, given)
	}
	for _, setting := range settings {
		id, path, _ := strings.Cut(setting, "=")
		if id == "" || path == "" {
			problems = append(problems, fmt.Errorf("--pin: %q is not of the form ID=FILE", setting))
			continue
		}
		text, err := r.text(path, policy)
		pins[id], problems = strings.ToValidUTF8(text, "\uFFFD"), append(problems, err)
	}
	return pins, errors.Join(problems...)
}

// JSON decodes a file. With strict, a key that into has no field for is an error.
func (r *Reader) JSON(path string, policy policies.Policy, into any, strict bool) error {
	data, err := r.read(path, policy)
	if err != nil {
		return err
	}
	warnings, err := formats.ParseJSON(data, into, formats.Options{Name: nameOf(path), Policy: policy})
	for _, warning := range warnings {
		if strict {
			err = errors.Join(err, warning)
		} else {
			r.warn(warning.Error())
		}
	}
	return err
}

func (r *Reader) text(path string, policy policies.Policy) (string, error) {
	data, err := r.read(path, policy)
	text := userfile.Text(data)
	if err := userfile.CheckText(nameOf(path), text); err != nil {
		r.warn(err.Error())
	}
	return text, err
}

func (r *Reader) warn(text string) {
	if r.OnWarning != nil {
		r.OnWarning(text)
	}
}

func nameOf(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// read reads a file that holds input, or standard input for "-".
func (r *Reader) read(path string, policy policies.Policy) ([]byte, error) {
	if path != "-" {
		if r.OnFile != nil {
			r.OnFile(path)
		}
		return userfile.Read(path, policy, policies.LimitInput)
	}
	if r.Stdin == nil {
		return nil, errors.New("standard input can be read only once: name \"-\" in one place")
	}
	most := policy.Max(policies.LimitInput)
	data, err := io.ReadAll(io.LimitReader(r.Stdin, most+1))
	r.Stdin = nil
	if int64(len(data)) > most {
		failure := sandbox.AsError(policies.LimitInput.Exceeded(most))
		failure.File = nameOf(path)
		return nil, failure
	}
	if err != nil {
		return nil, fmt.Errorf("reading standard input: %w", err)
	}
	return data, nil
}
