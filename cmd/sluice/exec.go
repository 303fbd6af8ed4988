package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

type execFlags struct {
	input, language string
	json            bool
	rights          *rightsFlags
	sandbox         *sandbox.Options
}

func (a *app) execCommand() *cobra.Command {
	var flags execFlags
	cmd := &cobra.Command{
		Use:   "exec SCRIPT [FILE...]",
		Short: "Run one lambda and print its output",
		Long: `Run one lambda and print its output.

Each FILE ("-" is standard input) becomes one upstream task, with the file's text
as both its workerOutput and its transformerOutput.`,
		Example: `  sluice exec merge.js notes.txt draft.txt
  cat reply.md | sluice exec extract.py -
  sluice exec report.ts --input input.json --allow-write out --json
  sluice exec unread.js --policy strict`,
		Args: arguments(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.exec(cmd.Context(), &flags, args[0], args[1:]) },
	}
	cmd.Flags().StringVar(&flags.input, "input", "", "take the whole LambdaInput from a JSON `FILE`")
	cmd.Flags().StringVar(&flags.language, "language", "", "the script's `LANGUAGE`, where its extension does not tell")
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the status, output, logs and error as JSON")
	// A single call is never cached or recorded, but scripts pass these to exec and run alike.
	for _, name := range []string{"no-cache", "no-history"} {
		cmd.Flags().Bool(name, false, "")
		cmd.Flags().Lookup(name).Hidden = true
	}
	flags.sandbox = addSandboxFlags(cmd)
	flags.rights = addRightsFlags(cmd)
	return cmd
}

func (a *app) exec(ctx context.Context, flags *execFlags, path string, files []string) error {
	var call sandbox.Call
	loaded := make(chan error, 1)
	go func() { // a read from a terminal or a pipe does not hear Ctrl-C
		var err error
		call, err = a.loadCall(flags, path, files)
		loaded <- err
	}()
	var err error
	select {
	case err = <-loaded:
	case <-ctx.Done():
		return a.printCall(sandbox.Result{}, ctx.Err(), flags.json)
	}
	if failure, ok := errors.AsType[*sandbox.Error](err); ok && failure.Kind == sandbox.KindLimit {
		return a.printCall(sandbox.Result{}, failure, flags.json) // as if the sandbox had refused it
	} else if err != nil {
		return err
	}
	if !flags.json {
		call.OnLog = a.printLog
	}
	box, release := a.openSandbox(flags.sandbox)
	defer release()
	call.Record = a.watch != nil
	result, err := box.Run(ctx, call)
	a.watch.noteCall(result.Record)
	return a.printCall(result, err, flags.json)
}

// loadCall reads all that a call needs, and reports every problem with it.
func (a *app) loadCall(flags *execFlags, path string, files []string) (sandbox.Call, error) {
	a.watch.noteSources(path)
	folder := filepath.Dir(path)
	if real, err := policies.ResolvePath("", path); err == nil {
		folder = filepath.Dir(real)
	}
	policy, err := flags.rights.policy(folder)
	if err != nil {
		return sandbox.Call{}, err
	}
	script, scriptErr := readScript(path, flags.language, policy)
	input, inputErr := a.readInput(flags.input, files, policy)
	if flags.input == "" {
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		input.Meta = sandbox.Meta{TransformerID: name, LambdaName: name, DependencyCount: len(input.Tasks), ExecutionID: strings.ToLower(rand.Text())}
	}
	return sandbox.Call{Script: script, Input: input, Policy: policy}, errors.Join(scriptErr, inputErr)
}

// readScript reads a lambda whose language is the one named, or else that of its extension.
func readScript(path, language string, policy policies.Policy) (sandbox.Script, error) {
	script, err := sandbox.ReadScript(path, policy)
	if err != nil {
		return script, err
	}
	if language != "" {
		var known bool
		if script.Language, known = runtimes.ParseLanguage(language); !known {
			return script, fmt.Errorf("unknown language %q: use javascript, typescript, python or wasm", language)
		}
	}
	if script.Language == "" {
		failure := &sandbox.Error{Kind: sandbox.KindSyntax, File: path, Message: "unknown language"}
		return script, failure.WithHint("name the file .js, .ts, .py or .wasm, or give --language")
	}
	return script, nil
}

func (a *app) readInput(whole string, files []string, policy policies.Policy) (sandbox.Input, error) {
	if whole != "" {
		if len(files) > 0 {
			return sandbox.Input{}, errors.New("give either --input or upstream files, not both")
		}
		text, err := a.readText(whole, policy)
		if err != nil {
			return sandbox.Input{}, err
		}
		var input sandbox.Input
		err = json.Unmarshal([]byte(text), &input)
		return input, placeJSON(whole, text, err)
	}
	texts := make([]string, len(files))
	problems := make([]error, len(files))
	for i, file := range files {
		texts[i], problems[i] = a.readText(file, policy)
	}
	return sandbox.Texts(texts...), errors.Join(problems...)
}

// readText reads a file that holds input, or standard input for "-".
func (a *app) readText(path string, policy policies.Policy) (string, error) {
	if path != "-" {
		a.watch.noteSources(path)
		data, err := sandbox.ReadFile(path, policy, policies.LimitInput)
		return sandbox.DecodeText(data), err
	}
	most := policy.Max(policies.LimitInput)
	data, err := io.ReadAll(io.LimitReader(a.stdin, most+1))
	if int64(len(data)) > most {
		refusal := policies.LimitInput.Exceeded(most)
		failure := &sandbox.Error{Kind: sandbox.KindLimit, File: "standard input", Message: refusal.Reason}
		return "", failure.WithHint("%s", refusal.Fix)
	}
	if err != nil {
		return "", fmt.Errorf("reading standard input: %w", err)
	}
	return sandbox.DecodeText(data), nil
}

// A callReport is the JSON form of one call.
type callReport struct {
	Status     string         `json:"status"`
	Output     string         `json:"output"`
	DurationMs float64        `json:"durationMs"`
	Logs       []sandbox.Log  `json:"logs"`
	Error      *sandbox.Error `json:"error,omitempty"`
}

// printCall prints how a call ended. Without JSON, its logs have been printed as they came.
func (a *app) printCall(result sandbox.Result, err error, asJSON bool) error {
	for _, warning := range result.Warnings {
		a.printWarning(warning)
	}
	report := callReport{"success", result.Output, milliseconds(result.Duration), append([]sandbox.Log{}, result.Logs...), nil}
	var status error
	if errors.Is(err, context.Canceled) {
		report.Status, status = "cancelled", exitInterrupted
	} else if err != nil {
		report.Status, report.Error, status = "failure", runtimes.AsError(err), exitFailed
	}
	switch {
	case asJSON:
		return errors.Join(status, a.printJSON(report))
	case report.Error != nil:
		a.printError("", report.Error)
	}
	return errors.Join(status, a.printOutput(result.Output))
}
