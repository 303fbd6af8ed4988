package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/progress"
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

type runFlags struct {
	json, quiet        bool
	noCache, noHistory bool
	skipPermissions    bool
	parallel           int
	pin, pins          []string
	arguments          *argumentFlags
	rights             *rightsFlags
	sandbox            *sandbox.Options
	temporal           *temporalFlags
}

func (a *app) runCommand() *cobra.Command {
	var flags runFlags
	cmd := &cobra.Command{
		Use:   "run WORKFLOW",
		Short: "Run a workflow and print the output of its final tasks",
		Long: `Run a workflow and print the output of its final tasks.

The format is told by the file's content. Progress, logs and errors go to
standard error. A pin supplies a task's output, so that the task is not run.`,
		Example: `  sluice run workflow.json
  sluice run workflow.json --pin research=notes.md --allow-write out
  sluice run workflow.json --pins pins.json --json`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.run(cmd.Context(), &flags, args[0]) },
	}
	a.addRunFlags(cmd, &flags)
	cmd.Flags().BoolVar(&flags.noHistory, "no-history", false, "keep no record of the run, and add nothing to the cache")
	return cmd
}

// addRunFlags adds the flags that run and resume share.
func (a *app) addRunFlags(cmd *cobra.Command, flags *runFlags) {
	set := cmd.Flags()
	set.BoolVar(&flags.json, "json", false, "print the run and every task's status, output, logs and error as JSON")
	set.BoolVarP(&flags.quiet, "quiet", "q", false, "show no progress")
	set.StringArrayVar(&flags.pin, "pin", nil, "take a task's output from a file, as `ID=FILE` (- is standard input)")
	set.StringArrayVar(&flags.pins, "pins", nil, "take tasks' outputs from a JSON `FILE` that maps ids to texts")
	addCount(cmd, &flags.parallel, "parallel", engine.DefaultParallel, "run at most `N` tasks at once")
	flags.arguments = addArgumentFlags(cmd)
	set.BoolVar(&flags.skipPermissions, "claude-skip-permissions", false, "start claude steps with --dangerously-skip-permissions")
	set.BoolVar(&flags.noCache, "no-cache", false, "run every lambda, whatever it gave before")
	flags.sandbox = addSandboxFlags(cmd)
	flags.rights = addRightsFlags(cmd)
	flags.temporal = a.addTemporalFlags(cmd)
	flags.temporal.client.DefaultsYield = true
}

func (a *app) run(ctx context.Context, flags *runFlags, path string) error {
	policy, err := flags.rights.policy(filepath.Dir(path))
	if err != nil {
		return err
	}
	launch, err := a.prepareRun(ctx, flags, path, policy, store.Arguments{})
	if err != nil {
		return err
	}
	box, release := a.watch.Sandbox(*flags.sandbox)
	defer release()
	launch.Options = a.watch.FollowRun(ctx, launch.Options)
	runner := newEngine(box)
	launch.Scheduler = flags.temporal.scheduler(runner)
	result, recorded, err := a.launch(ctx, runner, launch, flags.noHistory)
	if result == nil {
		return err
	}
	return a.reportRun(path, result, flags, recorded)
}

// prepareRun reads the workflow at path and the pins. The flags win over the arguments given.
func (a *app) prepareRun(ctx context.Context, flags *runFlags, path string, policy policies.Policy, given store.Arguments) (store.Launch, error) {
	args, argsErr := flags.arguments.over(given)
	args.ClaudeSkipPermissions, args.Python = flags.skipPermissions, fromAnywhere(flags.sandbox.Python)
	workflow, loadErr := a.loadWorkflow(ctx, path, formats.Options{
		Policy: policy, Prompt: args.Prompt, Tool: args.Tool, Vars: args.Vars, ClaudeSkipPermissions: args.ClaudeSkipPermissions,
	})
	pins, pinsErr := unlessInterrupted(ctx, func() (map[string]string, error) { return a.reader().Pins(flags.pins, flags.pin, policy) })
	display := progress.New(a.stderr, !flags.quiet, !flags.json)
	return store.Launch{
		Workflow: workflow, File: rereadable(path), Arguments: args, NoCache: flags.noCache,
		Options: engine.Options{Policy: policy, Parallel: flags.parallel, Pins: pins, KeepOutputs: flags.json, OnEvent: display.Show},
	}, errors.Join(argsErr, loadErr, pinsErr)
}

// fromAnywhere returns a name for a program that holds in any folder. A bare one is left for PATH to find.
func fromAnywhere(program string) string {
	if path, err := filepath.Abs(program); err == nil && program != "" && filepath.Base(program) != program {
		return path
	}
	return program
}

// rereadable returns path, or "" if it names a pipe or the like.
func rereadable(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || path == "/dev/stdin" {
		return ""
	}
	return path
}

// reportRun is printRun, and then says how to go on with a recorded run that did not succeed.
func (a *app) reportRun(path string, result *engine.Result, flags *runFlags, recorded bool) error {
	status := a.printRun(path, result, flags.json)
	if recorded && result.Status != engine.Success && !flags.json && a.watch == nil {
		fmt.Fprintln(a.stderr, "to keep what succeeded and run the rest: sluice resume", result.RunID)
	}
	return status
}

// printRun prints how a run of the file at path ended, and returns its exit status.
func (a *app) printRun(path string, result *engine.Result, asJSON bool) error {
	status := exitStatusOf(result.Status)
	if asJSON {
		return errors.Join(status, a.printJSON(result))
	}
	a.printFailures(path, result)
	if status != nil && strings.Trim(result.Output, "\n") == "" {
		return status
	}
	return errors.Join(status, a.printOutput(result.Output))
}

// exitStatusOf returns nil, or the exitStatus for a run or a task that did not succeed.
func exitStatusOf(status engine.Status) error {
	switch status {
	case engine.Success, engine.Skipped:
		return nil
	case engine.Cancelled:
		return exitInterrupted
	default:
		return exitFailed
	}
}

// printFailures prints each task's error, and the run's where it says more than they do.
func (a *app) printFailures(path string, result *engine.Result) {
	untold := result.Error
	for i := range result.Tasks {
		task := &result.Tasks[i]
		if task.Error == nil {
			continue
		}
		a.printError(fmt.Sprintf("%s: task %q: ", path, task.ID), task.Error)
		if untold != nil && strings.HasSuffix(untold.Message, task.Error.Message) && strings.HasPrefix(untold.Message, "task ") {
			untold = nil
		}
	}
	if untold != nil {
		a.printError(path+": ", untold)
	}
}
