package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

type runFlags struct {
	json, quiet        bool
	noCache, noHistory bool
	skipPermissions    bool
	parallel           int
	pin, pins, vars    []string
	prompt, tool       string
	rights             *rightsFlags
	sandbox            *sandbox.Options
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
	set := cmd.Flags()
	set.BoolVar(&flags.json, "json", false, "print the run and every task's status, output, logs and error as JSON")
	set.BoolVarP(&flags.quiet, "quiet", "q", false, "show no progress")
	set.StringArrayVar(&flags.pin, "pin", nil, "take a task's output from a file, as `ID=FILE` (- is standard input)")
	set.StringArrayVar(&flags.pins, "pins", nil, "take tasks' outputs from a JSON `FILE` that maps ids to texts")
	set.IntVar(&flags.parallel, "parallel", engine.DefaultParallel, "run at most `N` tasks at once")
	set.StringVar(&flags.prompt, "prompt", "", "the `TEXT` that the workflow starts from, where its format takes one")
	set.StringVar(&flags.tool, "tool", "", "the `NAME` of the tool to call, where the file has several")
	set.StringArrayVar(&flags.vars, "var", nil, "set a variable as `NAME=VALUE`, where the format has them")
	set.BoolVar(&flags.skipPermissions, "claude-skip-permissions", false, "start claude steps with --dangerously-skip-permissions")
	set.BoolVar(&flags.noCache, "no-cache", false, "run every lambda, whatever it gave before")
	set.BoolVar(&flags.noHistory, "no-history", false, "keep no record of the run")
	flags.sandbox = addSandboxFlags(cmd)
	flags.rights = addRightsFlags(cmd)
	return cmd
}

func (a *app) run(ctx context.Context, flags *runFlags, path string) error {
	if flags.parallel < 1 {
		return fmt.Errorf("--parallel must be 1 or more, not %d", flags.parallel)
	}
	if _, isLambda := runtimes.LanguageOf(path); isLambda {
		return fmt.Errorf("%s is a lambda, not a workflow: run it with sluice exec", path)
	}
	policy, err := flags.rights.policy(filepath.Dir(path))
	if err != nil {
		return err
	}
	vars, varsErr := readVars(flags.vars)
	workflow, loadErr := a.loadWorkflow(path, formats.Options{
		Policy: policy, Prompt: flags.prompt, Tool: flags.tool, Vars: vars, ClaudeSkipPermissions: flags.skipPermissions,
	})
	pins, pinsErr := a.readPins(flags, policy)
	if err := errors.Join(varsErr, loadErr, pinsErr); err != nil {
		return err
	}

	box := sandbox.New(*flags.sandbox)
	defer box.Close()
	runner := engine.Engine{Sandbox: box, Steps: steps.Standard()}
	display := newProgress(a.stderr, !flags.quiet, !flags.json)
	result, err := runner.Run(ctx, workflow, engine.Options{
		Policy: policy, Parallel: flags.parallel, Pins: pins, KeepOutputs: flags.json, OnEvent: display.show,
	})
	if result == nil {
		return err
	}
	return a.printRun(path, result, flags.json)
}

// loadWorkflow is formats.Load, with the warnings printed.
func (a *app) loadWorkflow(path string, options formats.Options) (*engine.Workflow, error) {
	workflow, err := formats.Load(path, options)
	if workflow != nil {
		for _, warning := range workflow.Warnings {
			a.printWarning(warning.Error())
		}
	}
	return workflow, err
}

func readVars(settings []string) (map[string]string, error) {
	vars := map[string]string{}
	for _, setting := range settings {
		name, value, found := strings.Cut(setting, "=")
		if !found || name == "" {
			return nil, fmt.Errorf("--var takes NAME=VALUE, not %q", setting)
		}
		vars[name] = value
	}
	return vars, nil
}

// readPins gathers the pins. A later one wins over an earlier, and --pin over --pins.
func (a *app) readPins(flags *runFlags, policy policies.Policy) (map[string]string, error) {
	pins := map[string]string{}
	var problems []error
	for _, path := range flags.pins {
		var given map[string]string
		text, err := a.readText(path, policy)
		if err == nil {
			err = placeJSON(path, text, json.Unmarshal([]byte(text), &given))
		}
		maps.Copy(pins, given)
		problems = append(problems, err)
	}
	for _, pin := range flags.pin {
		id, path, _ := strings.Cut(pin, "=")
		if id == "" || path == "" {
			problems = append(problems, fmt.Errorf("--pin takes ID=FILE, not %q", pin))
			continue
		}
		text, err := a.readText(path, policy)
		pins[id], problems = strings.ToValidUTF8(text, "\uFFFD"), append(problems, err)
	}
	return pins, errors.Join(problems...)
}

// printRun prints how a run of the file at path ended, and returns its exit status.
func (a *app) printRun(path string, result *engine.Result, asJSON bool) error {
	var status error
	switch result.Status {
	case engine.Success:
	case engine.Cancelled:
		status = exitInterrupted
	default:
		status = exitFailed
	}
	if asJSON {
		return errors.Join(status, a.printJSON(result))
	}
	a.printFailures(path, result)
	if status != nil && strings.Trim(result.Output, "\n") == "" {
		return status
	}
	return errors.Join(status, a.printOutput(result.Output))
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
