package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/drawing"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/runtimes"
)

type graphFlags struct {
	format, prompt, tool string
	vars                 []string
	all                  bool
	rights               *rightsFlags
}

func (a *app) graphCommand() *cobra.Command {
	var flags graphFlags
	cmd := &cobra.Command{
		Use:   "graph WORKFLOW",
		Short: "Draw a workflow's tasks and what each depends on",
		Long: `Draw a workflow's tasks and what each depends on.

Nothing runs, so no right is needed. The flags for rights are taken as run takes
them, for a file that reads variables or is past a limit.`,
		Example: `  sluice graph workflow.json
  sluice graph workflow.json --format mermaid
  sluice graph workflow.json --format dot | dot -Tsvg > workflow.svg`,
		Args: arguments(1, 1),
		RunE: func(_ *cobra.Command, args []string) error { return a.graph(&flags, args[0]) },
	}
	set := cmd.Flags()
	set.StringVar(&flags.format, "format", "text", "draw in this `FORMAT`: text, mermaid or dot")
	set.BoolVar(&flags.all, "all", false, "also draw the hidden tasks that a format adds")
	set.StringVar(&flags.prompt, "prompt", "", "the `TEXT` that the workflow starts from, where its format takes one")
	set.StringVar(&flags.tool, "tool", "", "the `NAME` of the tool to draw, where the file has several")
	set.StringArrayVar(&flags.vars, "var", nil, "set a variable as `NAME=VALUE`, where the format has them")
	flags.rights = addRightsFlags(cmd)
	return cmd
}

func (a *app) graph(flags *graphFlags, path string) error {
	draw := map[string]func(*drawing.Graph) string{
		"text": (*drawing.Graph).Text, "mermaid": (*drawing.Graph).Mermaid, "dot": (*drawing.Graph).DOT,
	}[flags.format]
	if draw == nil {
		return fmt.Errorf("--format takes text, mermaid or dot, not %q", flags.format)
	}
	if _, isLambda := runtimes.LanguageOf(path); isLambda {
		return fmt.Errorf("%s is a lambda, not a workflow", path)
	}
	policy, err := flags.rights.policy(filepath.Dir(path))
	if err != nil {
		return err
	}
	vars, varsErr := readVars(flags.vars)
	workflow, loadErr := a.loadWorkflow(path, formats.Options{
		Policy: policy, Prompt: flags.prompt, Tool: flags.tool, Vars: vars,
		Check: len(flags.vars) == 0, // a drawing needs no arguments
	})
	if err := errors.Join(varsErr, loadErr); err != nil {
		return err
	}
	return a.printOutput(draw(drawing.New(workflow, flags.all)))
}
