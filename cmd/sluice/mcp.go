package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/input"
	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/mcp"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

func (a *app) mcpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp [FILE]",
		Short: "Serve tools to a model over MCP, on standard input and output",
		Long: `Serve tools to a model over MCP, on standard input and output.

A pforge FILE gives its tools, and any other workflow is one tool. Without a FILE,
the tools are run_lambda and check_lambda, with which a model runs its own code.
That starts from --policy strict: no files, network or environment.`,
		Example: `  sluice mcp --allow-read data --allow-module numpy
  sluice mcp forge.yaml --allow-shell
  sluice mcp workflow.json`,
		Args: arguments(0, 1),
	}
	options, rights := addSandboxFlags(cmd), addRightsFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return a.mcp(cmd.Context(), *options, rights, args) }
	return cmd
}

func (a *app) mcp(ctx context.Context, options sandbox.Options, rights *rightsFlags, args []string) (err error) {
	box := sandbox.New(options)
	defer box.Close()
	server := &mcp.Server{
		Engine:  newEngine(box),
		Version: version(), FormatError: errorText, OnLog: a.printLog, OnWarning: a.printWarning,
	}
	if len(args) == 0 {
		if server.Policy, err = rights.extend(policies.Strict()); err != nil {
			return err
		}
		return a.served(server.ServeLambdas(ctx, a.stdin, a.stdout))
	}
	if server.Policy, err = rights.policy(filepath.Dir(args[0])); err != nil {
		return err
	}
	set, err := a.loadTools(args[0], server.Policy)
	if err != nil {
		return err
	}
	return a.served(server.ServeTools(ctx, set, a.stdin, a.stdout))
}

// loadTools refuses commands now, while the user is there to read why.
func (a *app) loadTools(path string, policy policies.Policy) (*formats.Toolset, error) {
	if input.IsLambda(path) {
		return nil, notAWorkflow(path, "to serve it, name it as a handler in a pforge file")
	}
	set, err := formats.LoadTools(path, formats.Options{Policy: policy})
	if set != nil {
		for _, warning := range set.Warnings {
			a.printWarning(warning.Error())
		}
	}
	if err != nil {
		return nil, err
	}
	for _, tool := range set.Tools {
		if err := policy.CheckShell(); err != nil && tool.NeedsShell {
			return nil, fmt.Errorf("%s: tool %q: %w", path, tool.Name, err)
		}
	}
	return set, nil
}

// errorText is what printError writes, so that a model reads the same as a person.
func errorText(err error) string {
	return strings.TrimSuffix(strings.TrimPrefix(render.Error("", err), "sluice: "), "\n")
}
