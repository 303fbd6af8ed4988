package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/input"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

type execFlags struct {
	input    string
	language sandbox.Language
	json     bool
	rights   *rightsFlags
	sandbox  *sandbox.Options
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
	addFlag(cmd, &flags.input, "input", parseName, "take the whole LambdaInput from a JSON `FILE`")
	addFlag(cmd, &flags.language, "language", parseLanguage, "read the script as this `LANGUAGE`, whatever its extension")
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

func parseLanguage(name string) (sandbox.Language, error) {
	language, known := runtimes.ParseLanguage(name)
	if !known {
		return "", fmt.Errorf("%q is not javascript, typescript, python or wasm%s", name, didYouMean("", name, []string{"javascript", "typescript", "python", "wasm"}))
	}
	return language, nil
}

func (a *app) exec(ctx context.Context, flags *execFlags, path string, files []string) error {
	call, err := unlessInterrupted(ctx, func() (*sandbox.Call, error) { return a.loadCall(flags, path, files) })
	if ctx.Err() != nil {
		return a.printCall(sandbox.Result{}, ctx.Err(), flags.json)
	}
	if failure, ok := errors.AsType[*sandbox.Error](err); ok && failure.Kind == sandbox.KindLimit && call != nil {
		return a.printCall(sandbox.Result{}, failure, flags.json) // as if the sandbox had refused it
	} else if err != nil {
		return err
	}
	if !flags.json {
		call.OnLog = a.printLog
	}
	box, release := a.watch.Sandbox(*flags.sandbox)
	defer release()
	result, err := a.watch.Run(ctx, box, *call)
	return a.printCall(result, err, flags.json)
}

// loadCall reads all that a call needs, and reports every problem with it. With a policy
// that is invalid, also by being past a limit, there is no call to fail, and it returns none.
func (a *app) loadCall(flags *execFlags, path string, files []string) (*sandbox.Call, error) {
	a.watch.Source(path)
	folder := filepath.Dir(path)
	if real, err := policies.ResolvePath("", path); err == nil {
		folder = filepath.Dir(real)
	}
	policy, err := flags.rights.policy(folder)
	if err != nil {
		return nil, err
	}
	script, scriptErr := input.Script(path, flags.language, policy)
	given, inputErr := a.reader().Lambda(path, strings.ToLower(rand.Text()), flags.input, files, policy)
	return &sandbox.Call{Script: script, Input: given, Policy: policy}, errors.Join(scriptErr, inputErr)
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
	report := callReport{"success", result.Output, float64(result.Duration.Microseconds()) / 1000, append([]sandbox.Log{}, result.Logs...), nil}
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
