package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/drawing"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/store"
)

type graphFlags struct {
	format    string
	all       bool
	arguments *argumentFlags
	rights    *rightsFlags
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
		RunE: func(cmd *cobra.Command, args []string) error { return a.graph(cmd.Context(), &flags, args[0]) },
	}
	set := cmd.Flags()
	set.StringVar(&flags.format, "format", "text", "draw in this `FORMAT`: text, mermaid or dot")
	set.BoolVar(&flags.all, "all", false, "also draw the hidden tasks that a format adds")
	flags.arguments = addArgumentFlags(cmd)
	flags.rights = addRightsFlags(cmd)
	return cmd
}

func (a *app) graph(ctx context.Context, flags *graphFlags, path string) error {
	draw := map[string]func(*drawing.Graph) string{
		"text": (*drawing.Graph).Text, "mermaid": (*drawing.Graph).Mermaid, "dot": (*drawing.Graph).DOT,
	}[flags.format]
	if draw == nil {
		return fmt.Errorf("--format: %q is not text, mermaid or dot", flags.format)
	}
	policy, err := flags.rights.policy(filepath.Dir(path))
	if err != nil {
		return err
	}
	args, argsErr := flags.arguments.over(store.Arguments{})
	workflow, loadErr := a.loadWorkflow(ctx, path, formats.Options{
		Policy: policy, Prompt: args.Prompt, Tool: args.Tool, Vars: args.Vars,
		Check: len(args.Vars) == 0, // a drawing needs no arguments
	})
	if err := errors.Join(argsErr, loadErr); err != nil {
		return err
	}
	return a.printOutput(draw(drawing.New(workflow, flags.all)))
}
