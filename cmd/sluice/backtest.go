package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/backtest"
	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/sandbox"
)

type backtestFlags struct {
	json    bool
	limit   int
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
		Example: "  sluice backtest workflow.json\n  sluice backtest workflow.json --limit 100 --json",
		Args:    arguments(1, 1),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.backtest(cmd.Context(), &flags, args[0]) },
	}
	cmd.Flags().BoolVar(&flags.json, "json", false, "print every call's finding as JSON")
	addCount(cmd, &flags.limit, "limit", 20, "look at the newest `N` runs alone")
	flags.sandbox = addSandboxFlags(cmd)
	flags.rights = addRightsFlags(cmd)
	return cmd
}

func (a *app) backtest(ctx context.Context, flags *backtestFlags, path string) error {
	policy, err := flags.rights.policy(filepath.Dir(path))
	if err != nil {
		return err
	}
	workflow, err := a.loadWorkflow(ctx, path, formats.Options{Policy: policy, Check: true})
	if err != nil {
		return err
	}
	history, err := a.openStore()
	if err != nil {
		return err
	}
	defer history.Close()
	runs, err := history.Runs(ctx, store.Query{File: filepath.Join(workflow.Dir, filepath.Base(path)), Limit: flags.limit})
	if err != nil {
		return err
	} else if len(runs) == 0 {
		return fmt.Errorf("the history has no run of %s: run it first, without --no-history", path)
	}
	box := sandbox.New(*flags.sandbox)
	defer box.Close()
	runner := backtest.Runner{Path: path, Policy: policy, Rights: flags.rights.extend, History: history, Sandbox: box}
	findings := []backtest.Finding{}
	for i := range runs {
		found, err := runner.Run(ctx, &runs[i])
		if err != nil {
			return fmt.Errorf("run %s: %w", runs[i].ID, err)
		}
		findings = append(findings, found...)
	}
	return a.printBacktest(len(runs), findings, flags.json)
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
			details = render.Error("", f.Error)
		} else if f.Reason != "" {
			details = f.Reason + "\n"
		}
		if err := a.printOutput(render.Finding(line, details, f.Warnings)); err != nil {
			return err
		}
	}
	order := []backtest.Status{backtest.Same, backtest.Changed, backtest.Broken, backtest.Mended, backtest.Failing, backtest.Unreplayable}
	return errors.Join(status, a.printOutput(render.Tally(counts, order, "the same", "changed", "broken", "mended", "still failing", "not replayable")))
}
