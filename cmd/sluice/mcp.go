package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/mcp"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

func (a *app) mcpCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve tools to a model over MCP, on standard input and output",
		Long: `Serve tools to a model over MCP, on standard input and output.

Without a FILE, the tools are run_lambda and check_lambda, with which a model runs
its own code. That starts from --policy strict: no files, network or environment.`,
		Example: `  sluice mcp
  sluice mcp --allow-read data --allow-module numpy`,
		Args: arguments(0, 0),
	}
	options, rights := addSandboxFlags(cmd), addRightsFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		// A client that hangs up must not end this process before its calls are cleaned up.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
		box := sandbox.New(*options)
		defer box.Close()
		server := &mcp.Server{
			Engine:  &engine.Engine{Sandbox: box, Steps: steps.Standard()},
			Version: version(), FormatError: errorText, OnLog: a.printLog, OnWarning: a.printWarning,
		}
		if server.Policy, err = rights.extend(policies.Strict()); err != nil {
			return err
		}
		return a.served(server.ServeLambdas(cmd.Context(), a.stdin, a.stdout))
	}
	return cmd
}

// served turns a broken stream into the command's failure.
func (a *app) served(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	a.printError("", err)
	return exitFailed
}

// errorText is what printError writes, so that a model reads the same as a person.
func errorText(err error) string {
	var text strings.Builder
	(&app{stderr: &text}).printError("", err)
	return strings.TrimSuffix(strings.TrimPrefix(text.String(), "sluice: "), "\n")
}
