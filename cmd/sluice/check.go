package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/input"
	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Find the problems in workflows and lambdas without running them",
		Long: `Find the problems in workflows and lambdas without running them.

A FILE with the extension of a language is a lambda, and any other is a workflow.
Every problem is reported with its place. The exit status is 2 if there is one;
warnings leave it 0.`,
		Example: "  sluice check workflow.json\n  sluice check flows/*.json lambdas/*.py",
		Args:    arguments(1, -1),
	}
	options, rights := addSandboxFlags(cmd), addRightsFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error { return a.check(cmd.Context(), *options, rights, paths) }
	return cmd
}

func (a *app) check(ctx context.Context, options sandbox.Options, rights *rightsFlags, paths []string) (status error) {
	box := sandbox.New(options)
	defer box.Close()
	for _, path := range paths {
		policy, err := rights.policy(filepath.Dir(path))
		if err != nil {
			return err
		}
		check := a.checkWorkflow
		if input.IsLambda(path) {
			check = a.checkLambda
		}
		valid := check(ctx, box, path, policy)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if !valid {
			status = exitUsage
		} else if err := a.printOutput(render.Harmless(path) + ": ok"); err != nil {
			return err
		}
	}
	return status
}

func (a *app) checkLambda(ctx context.Context, box *sandbox.Sandbox, path string, policy policies.Policy) bool {
	script, err := sandbox.ReadScript(path, policy)
	if err == nil {
		_, err = box.Check(ctx, script, policy)
	}
	if failure, ok := errors.AsType[*sandbox.Error](err); ok && failure.File == "" {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return a.passes("", err)
}

func (a *app) checkWorkflow(ctx context.Context, box *sandbox.Sandbox, path string, policy policies.Policy) bool {
	workflow, err := a.loadWorkflow(ctx, path, formats.Options{Policy: policy, Check: true})
	valid := a.passes("", err)
	if workflow == nil {
		return false
	}
	return a.passes(path+": ", newEngine(box).Check(ctx, workflow, policy)) && valid
}

// passes prints the problems in err, and reports whether there were none.
func (a *app) passes(prefix string, err error) bool {
	if err != nil && !errors.Is(err, context.Canceled) {
		a.printError(prefix, err)
	}
	return err == nil
}
