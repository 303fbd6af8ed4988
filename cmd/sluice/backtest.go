package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/backtest"
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

type backtestFlags struct {
	json    bool
	last    int
	rights  *rightsFlags
	sandbox *sandbox.Options
}

func (a *app) backtestCommand() *cobra.Command {
	var flags backtestFlags
	cmd := &cobra.Command{
		Use:   "backtest WORKFLOW",
		Short: "Show what a workflow's lambdas, as they are now, would change in its past runs",
		Long: `Show what a workflow's lambdas, as they are now, would change in its past runs.

Each recorded call is replayed with the input that it had then, and has no effect.
The exit status is 1 if an output would change or a call would now fail, and 2
if no call could be replayed.`,
		Example: "  sluice backtest workflow.json\n  sluice backtest workflow.json --last 100 --json",
		Args:    arguments(1, 1),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.backtest(cmd.Context(), &flags, args[0]) },
	}
	cmd.Flags().BoolVar(&flags.json, "json", false, "print every call's finding as JSON")
	cmd.Flags().IntVar(&flags.last, "last", 20, "look at the file's last `N` runs")
	flags.sandbox = addSandboxFlags(cmd)
	flags.rights = addRightsFlags(cmd)
	return cmd
}

// A backtester replays the runs of one file.
type backtester struct {
	path    string
	options formats.Options
	rights  *rightsFlags
	history *store.Store
	box     *sandbox.Sandbox
}

func (a *app) backtest(ctx context.Context, flags *backtestFlags, path string) error {
	if flags.last < 1 {
		return fmt.Errorf("--last must be 1 or more, not %d", flags.last)
	}
	if _, isLambda := runtimes.LanguageOf(path); isLambda {
		return fmt.Errorf("%s is a lambda: name a workflow that uses it", path)
	}
	policy, err := flags.rights.policy(filepath.Dir(path))
	if err != nil {
		return err
	}
	workflow, err := a.loadWorkflow(path, formats.Options{Policy: policy, Check: true})
	if err != nil {
		return err
	}
	history, err := a.openStore()
	if err != nil {
		return err
	}
	defer history.Close()
	runs, err := history.Runs(ctx, store.Query{File: filepath.Join(workflow.Dir, filepath.Base(path)), Limit: flags.last})
	if err != nil {
		return err
	} else if len(runs) == 0 {
		return fmt.Errorf("the history has no run of %s: run it first, without --no-history", path)
	}
	b := backtester{path, formats.Options{Policy: policy}, flags.rights, history, sandbox.New(*flags.sandbox)}
	defer b.box.Close()
	findings := []backtest.Finding{}
	for i := range runs {
		found, err := b.run(ctx, &runs[i])
		if err != nil {
			return fmt.Errorf("run %s: %w", runs[i].ID, err)
		}
		findings = append(findings, found...)
	}
	return a.printBacktest(len(runs), findings, flags.json)
}

// run replays the calls of one run.
func (b *backtester) run(ctx context.Context, run *store.Run) ([]backtest.Finding, error) {
	workflow, err := b.history.Workflow(ctx, run.ID)
	if err != nil {
		return nil, err
	}
	result, err := b.history.Result(ctx, run.ID)
	if err != nil {
		return nil, err
	}
	successor := b.successors(run, workflow)
	type replayed struct {
		findings []backtest.Finding
		err      error
	}
	var findings []backtest.Finding
	for task := range inOrder(ctx, taskIDs(workflow, result), runtime.GOMAXPROCS(0), func(ctx context.Context, id string) (task replayed) {
		var calls []*engine.LambdaResult
		calls, task.err = b.history.Calls(ctx, run.ID, id)
		for i, call := range calls {
			finding := backtest.Finding{RunID: run.ID, Task: id, Call: i + 1}
			if err := b.replay(ctx, call, successor, &finding); err != nil {
				finding.Status, finding.Reason = backtest.Unreplayable, err.Error()
			}
			task.findings = append(task.findings, finding)
		}
		return task
	}) {
		if task.err != nil {
			return nil, task.err
		}
		findings = append(findings, task.findings...)
	}
	return findings, ctx.Err()
}

// A successorFunc returns the script of now for one that a task called.
type successorFunc func(recorded sandbox.Script, taskID string) (sandbox.Script, error)

// successors reads the file with the run's own arguments, since they can choose its tasks.
func (b *backtester) successors(run *store.Run, recorded *engine.Workflow) successorFunc {
	options := b.options
	options.Prompt, options.Tool, options.Vars = run.Prompt, run.Tool, run.Vars
	var then, now backtest.Scripts
	workflow, err := formats.Load(b.path, options)
	if err == nil {
		now, err = backtest.ScriptsOf(workflow, steps.Standard())
	}
	if err == nil {
		then, err = backtest.ScriptsOf(recorded, steps.Standard())
	}
	return func(script sandbox.Script, taskID string) (sandbox.Script, error) {
		if err != nil {
			return script, fmt.Errorf("the file no longer fits the run: %w", err)
		}
		return backtest.Successor(script, taskID, then, now)
	}
}

// replay fills in a finding, or returns why it cannot.
func (b *backtester) replay(ctx context.Context, then *engine.LambdaResult, successor successorFunc, finding *backtest.Finding) error {
	if then.Record == nil {
		return errors.New("the call has no record")
	} else if backtest.Cancelled(then) {
		return errors.New("the call was cancelled")
	}
	call := then.Record.Call()
	script, err := successor(call.Script, finding.Task)
	if err != nil {
		return err
	}
	call.Script, call.FreshImports = script, true
	if call.Policy, err = b.rights.extend(call.Policy); err != nil {
		return err
	}
	now, err := b.box.Run(ctx, call)
	failure := runtimes.AsError(err)
	if failure != nil && failure.Kind == sandbox.KindInternal {
		return err // which says nothing about the script
	}
	finding.Compare(then, now, failure)
	return nil
}

// taskIDs lists a run's tasks: those that were made as it went, and the hidden ones too.
func taskIDs(workflow *engine.Workflow, result *engine.Result) []string {
	var ids []string
	for i := range result.Tasks {
		ids = append(ids, result.Tasks[i].ID)
	}
	for i := range workflow.Tasks {
		if task := &workflow.Tasks[i]; task.Hidden && !slices.Contains(ids, task.ID) {
			ids = append(ids, task.ID)
		}
	}
	return ids
}

func (a *app) printBacktest(runs int, findings []backtest.Finding, asJSON bool) error {
	counts := map[backtest.Status]int{}
	for i := range findings {
		counts[findings[i].Status]++
	}
	var status error
	if counts[backtest.Changed]+counts[backtest.Broken] > 0 {
		status = exitFailed
	} else if counts[backtest.Unreplayable] == len(findings) {
		status = errors.New("no call of a lambda could be replayed, so nothing was tested")
	}
	if asJSON {
		return errors.Join(status, a.printJSON(struct {
			Runs  int                `json:"runs"`
			Calls []backtest.Finding `json:"calls"`
		}{runs, findings}))
	}
	for i := range findings {
		f := &findings[i]
		if f.Status == backtest.Same && len(f.Warnings) == 0 {
			continue
		}
		line, details := fmt.Sprintf("%-12s run %s, task %q", f.Status, f.RunID, f.Task), f.Diff
		if f.Call > 1 || (i+1 < len(findings) && findings[i+1].Call > 1) {
			line += fmt.Sprint(", call ", f.Call)
		}
		if f.Error != nil {
			details = formatError("", f.Error)
		} else if f.Reason != "" {
			details = f.Reason + "\n"
		}
		if err := a.printOutput(formatFinding(line, details, f.Warnings)); err != nil {
			return err
		}
	}
	order := []backtest.Status{backtest.Same, backtest.Changed, backtest.Broken, backtest.Mended, backtest.Failing, backtest.Unreplayable}
	return errors.Join(status, a.printOutput(tally(counts, order, "the same", "changed", "broken", "mended", "still failing", "not replayable")))
}
