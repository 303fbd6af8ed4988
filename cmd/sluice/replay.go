package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/backtest"
	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
	"github.com/sluice-run/sluice/cmd/sluice/internal/suite"
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

type replayFlags struct {
	json             bool
	script, saveTest string
	call             int
	rights           *rightsFlags
	sandbox          *sandbox.Options
}

func (a *app) replayCommand() *cobra.Command {
	var flags replayFlags
	cmd := &cobra.Command{
		Use:   "replay RUN TASK",
		Short: "Run a task's lambda again from its record, with no effect",
		Long: `Run a task's lambda again from its record, with no effect.

It gets the same input, file contents, fetch replies, clock and randomness, and
writes and sends nothing.

` + aboutRun,
		Example: `  sluice replay last summarise
  sluice replay last summarise --script mended.js
  sluice replay 3f2a summarise --save-test tests`,
		Args:              arguments(2, 2),
		ValidArgsFunction: a.completeRunAndTask,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.replay(cmd.Context(), &flags, args[0], args[1])
		},
	}
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the status, output, logs and error as JSON")
	addFlag(cmd, &flags.script, "script", parseName, "run the lambda in `FILE` instead of the recorded one")
	addFlag(cmd, &flags.call, "call", parseCount, "replay the task's call number `N`, where it made several")
	addFlag(cmd, &flags.saveTest, "save-test", parseName, "save the call in `DIR`, for sluice test")
	flags.sandbox = addSandboxFlags(cmd)
	flags.rights = addRightsFlags(cmd)
	return cmd
}

func (a *app) replay(ctx context.Context, flags *replayFlags, runID, taskID string) error {
	var then *engine.LambdaResult
	err := a.withRun(ctx, runID, func(past *pastRun) (err error) {
		then, err = a.recordedCall(ctx, past, taskID, flags.call)
		return err
	})
	if err != nil {
		return err
	}
	call, err := replayCall(then.Record, flags)
	if err != nil {
		return err
	}
	if !flags.json {
		call.OnLog = a.printLog
	}
	box := sandbox.New(*flags.sandbox)
	defer box.Close()
	result, err := box.Run(ctx, call)
	status := a.printCall(result, err, flags.json)
	if ctx.Err() != nil {
		return status
	}
	a.printDifference(then, result, runtimes.AsError(err))
	if flags.saveTest == "" {
		return status
	}
	draft := suite.Draft{Name: taskID, Script: call.Script, Record: then.Record, Imports: then.Record.Imports()}
	if result.Record != nil {
		draft.Imports = result.Record.Imports()
	}
	if err == nil {
		draft.Want = &result.Output
	} else if then.Error == nil && !backtest.Cancelled(then) {
		draft.Want = &then.Output
	}
	if err := a.saveTest(flags.saveTest, draft); err != nil {
		return err
	}
	return status
}

// replayCall returns the recorded call, as the flags change it.
func replayCall(record *sandbox.Record, flags *replayFlags) (call sandbox.Call, err error) {
	call = record.Call()
	if flags.script != "" {
		script, err := sandbox.ReadScript(flags.script, call.Policy)
		if err != nil {
			return call, err
		}
		if script.Language == "" {
			script.Language = call.Script.Language
		}
		call = suite.WithScript(record, script)
		if len(call.Policy.Read) > 0 { // for its imports, unless the run could read nothing
			call.Policy = call.Policy.AllowRead(policies.Default(script.Dir).Read...)
		}
		call.Record = flags.saveTest != "" // to learn its imports
	}
	call.Policy, err = flags.rights.extend(call.Policy)
	return call, err
}

// recordedCall returns one of a task's calls, counted from 1, or for 0 the one that tells how the task ended.
func (a *app) recordedCall(ctx context.Context, past *pastRun, taskID string, number int) (*engine.LambdaResult, error) {
	calls, err := past.history.Calls(ctx, past.ID, taskID)
	if err != nil {
		return nil, err
	}
	task, unlisted := past.task(taskID) // a hidden task is not listed, and may have calls
	switch {
	case len(calls) == 0 && unlisted != nil:
		return nil, unlisted
	case len(calls) == 0:
		return nil, fmt.Errorf("task %q of run %s cannot be replayed: %s", taskID, past.ID, whyNoCall(task))
	case number > len(calls):
		return nil, fmt.Errorf("task %q has no call %d: its last is %d", taskID, number, len(calls))
	case number == 0:
		number = len(calls)
		failed := task != nil && task.Status == engine.Failure
		for i, call := range calls {
			if failed && call.Error != nil && !backtest.Cancelled(call) {
				number = i + 1
			}
		}
		if len(calls) > 1 {
			fmt.Fprintf(a.stderr, "replaying call %d of %d; --call picks another\n", number, len(calls))
		}
	}
	if calls[number-1].Record == nil {
		return nil, fmt.Errorf("call %d of task %q has no record", number, taskID)
	}
	return calls[number-1], nil
}

func whyNoCall(task *engine.TaskResult) string {
	switch {
	case task.Pinned:
		return "it was pinned"
	case task.Status == engine.Skipped:
		return "it was skipped, and never ran"
	case task.Status != engine.Success && task.Status != engine.Failure:
		return "it never ran to its end"
	}
	return "it called no lambda"
}

// printDifference says so if a replay ended otherwise than the recorded call.
func (a *app) printDifference(then *engine.LambdaResult, now sandbox.Result, failure *sandbox.Error) {
	var finding backtest.Finding
	finding.Compare(then, now, failure)
	var details string
	switch {
	case finding.Status == backtest.Changed:
		details = finding.Diff
	case then.Error == nil && failure != nil:
		details = "that call succeeded\n"
	case then.Error != nil && (failure == nil || failure.Kind != then.Error.Kind || failure.Summary() != then.Error.Summary()):
		details = "that call failed: " + then.Error.Summary() + "\n"
	default:
		return
	}
	fmt.Fprint(a.stderr, render.Finding("the result differs from the recorded one:", details, nil))
}

func (a *app) saveTest(dir string, draft suite.Draft) error {
	paths, err := suite.Save(dir, draft)
	if err != nil {
		return err
	}
	fmt.Fprintln(a.stderr, render.Harmless("saved "+strings.Join(paths, ", ")))
	if draft.Want == nil {
		fmt.Fprintln(a.stderr, render.Harmless("the test fails until "+paths[0]+" is mended; sluice test --update then keeps its output"))
	}
	if packages := draft.Record.Rights().Modules; len(packages) > 0 {
		a.printWarning("packages are not saved, so install or allow them where the test runs: " + strings.Join(packages, ", "))
	}
	a.printWarning("the record holds the call's input and the data that it read or fetched: look through it before you share it")
	return nil
}
