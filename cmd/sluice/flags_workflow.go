package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/input"
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/store"
)

// argumentFlags are the flags that give a workflow its arguments.
type argumentFlags struct {
	prompt, tool string
	vars         []string
}

func addArgumentFlags(cmd *cobra.Command) *argumentFlags {
	f, set := new(argumentFlags), cmd.Flags()
	set.StringVar(&f.prompt, "prompt", "", "start the workflow from `TEXT`, where its format takes one")
	set.StringVar(&f.tool, "tool", "", "pick the tool `NAME`, where the file has several")
	set.StringArrayVar(&f.vars, "var", nil, "set a variable as `NAME=VALUE`, where the format has them")
	return f
}

// over returns earlier arguments as the flags change them.
func (f *argumentFlags) over(earlier store.Arguments) (store.Arguments, error) {
	args := store.Arguments{Prompt: cmp.Or(f.prompt, earlier.Prompt), Tool: cmp.Or(f.tool, earlier.Tool), Vars: map[string]string{}}
	maps.Copy(args.Vars, earlier.Vars)
	for _, setting := range f.vars {
		name, value, found := strings.Cut(setting, "=")
		if !found || name == "" {
			return args, fmt.Errorf("--var: %q is not of the form NAME=VALUE", setting)
		}
		args.Vars[name] = value
	}
	return args, nil
}

// loadWorkflow is formats.Load, with the warnings printed.
func (a *app) loadWorkflow(ctx context.Context, path string, options formats.Options) (*engine.Workflow, error) {
	if input.IsLambda(path) {
		return nil, notAWorkflow(path, "run it with sluice exec, or name a workflow that uses it")
	}
	workflow, err := unlessInterrupted(ctx, func() (*engine.Workflow, error) { return formats.Load(path, options) })
	a.watch.Workflow(path, workflow)
	if workflow != nil {
		for _, warning := range workflow.Warnings {
			a.printWarning(warning.Error())
		}
	}
	return workflow, err
}

func notAWorkflow(path, hint string) error {
	return fmt.Errorf("%s is a lambda, not a workflow\n%s", path, hint)
}
