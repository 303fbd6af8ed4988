package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/backtest"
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
writes and sends nothing. RUN is an id, a unique start of one, or "last".`,
		Example: `  sluice replay last summarise
  sluice replay last summarise --script mended.js
  sluice replay 3f2a summarise --save-test tests`,
		Args:              arguments(2, 2),
		ValidArgsFunction: a.completeRunAndTask,
		RunE: func(cmd *cobra.Command, args []string) error {
			for name, unset := range map[string]bool{"script": flags.script == "", "save-test": flags.saveTest == "", "call": flags.call < 1} {
				if flag := cmd.Flags().Lookup(name); flag.Changed && unset {
					return usageError(cmd, fmt.Errorf("--%s cannot be %q", name, flag.Value))
				}
			}
			return a.replay(cmd.Context(), &flags, args[0], args[1])
		},
	}
	cmd.Flags().BoolVar(&flags.json, "json", false, "print the status, output, logs and error as JSON")
	cmd.Flags().StringVar(&flags.script, "script", "", "run the lambda in `FILE` instead of the recorded one")
	cmd.Flags().IntVar(&flags.call, "call", 0, "replay the task's call number `N`, where it made several")
	cmd.Flags().StringVar(&flags.saveTest, "save-test", "", "save the call in `DIR`, for sluice test")
	flags.sandbox = addSandboxFlags(cmd)
	flags.rights = addRightsFlags(cmd)
	return cmd
}

func (a *app) replay(ctx context.Context, flags *replayFlags, runID, taskID string) error {
	then, err := a.recordedCall(ctx, runID, taskID, flags.call)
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
	draft := suite.Draft{Name: taskID, Script: call.Script, Record: then.Record, Imports: box.Imports(ctx, then.Record)}
	if result.Record != nil {
		draft.Imports = box.Imports(ctx, result.Record)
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
		if len(call.Policy.Read) > 0 { // for its imports, unless the run could read nothing
			call.Policy = call.Policy.AllowRead(policies.Default(script.Dir).Read...)
		}
		call = withScript(call, script)
		call.Record = flags.saveTest != "" // to learn its imports
	}
	call.Policy, err = flags.rights.extend(call.Policy)
	return call, err
}

// recordedCall returns one of a task's calls, counted from 1, or for 0 the one that tells how the task ended.
func (a *app) recordedCall(ctx context.Context, runID, taskID string, number int) (*engine.LambdaResult, error) {
	history, run, err := a.openRun(ctx, runID)
	if err != nil {
		return nil, err
	}
	defer history.Close()
	result, err := history.Result(ctx, run.ID)
	if err != nil {
		return nil, err
	}
	calls, err := history.Calls(ctx, run.ID, taskID)
	if err != nil {
		return nil, err
	}
	switch {
	case len(calls) == 0:
		return nil, whyNoCall(result, taskID)
	case number > len(calls):
		return nil, fmt.Errorf("task %q has no call %d: its last is %d", taskID, number, len(calls))
	case number == 0:
		number = len(calls)
		failed := slices.ContainsFunc(result.Tasks, func(t engine.TaskResult) bool { return t.ID == taskID && t.Status == engine.Failure })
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

func whyNoCall(result *engine.Result, taskID string) error {
	const mostListed = 20
	var ids []string
	for i := range result.Tasks {
		task, why := &result.Tasks[i], "it called no lambda"
		switch {
		case task.ID != taskID:
			ids = append(ids, task.ID)
			continue
		case task.Pinned:
			why = "it was pinned"
		case task.Status == engine.Skipped:
			why = "it was skipped, and never ran"
		case task.Status != engine.Success && task.Status != engine.Failure:
			why = "it never ran to its end"
		}
		return fmt.Errorf("task %q of run %s cannot be replayed: %s", taskID, result.RunID, why)
	}
	if len(ids) > mostListed {
		ids = append(ids[:mostListed], "…")
	}
	return fmt.Errorf("run %s has no task %q; it has: %s", result.RunID, taskID, strings.Join(ids, ", "))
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
	fmt.Fprint(a.stderr, formatFinding("the result differs from the recorded one:", details, nil))
}

func (a *app) saveTest(dir string, draft suite.Draft) error {
	paths, err := suite.Save(dir, draft)
	if err != nil {
		return err
	}
	fmt.Fprintln(a.stderr, harmless("saved "+strings.Join(paths, ", ")))
	if draft.Want == nil {
		fmt.Fprintln(a.stderr, harmless("the test fails until "+paths[0]+" is mended; sluice test --update then keeps its output"))
	}
	if packages := draft.Record.Rights().Modules; len(packages) > 0 {
		a.printWarning("packages are not saved, so install or allow them where the test runs: " + strings.Join(packages, ", "))
	}
	a.printWarning("the record holds the call's input and the data that it read or fetched: look through it before you share it")
	return nil
}
