// Command sluice runs lambdas, and workflows of them, behind real walls.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	_ "github.com/sluice-run/sluice/cmd/sluice/internal/headstart"
)

// An exitStatus is an error that has been reported already, and only ends the command.
type exitStatus int

const (
	exitFailed      exitStatus = 1 // the lambda or the run failed
	exitUsage       exitStatus = 2 // bad usage or an invalid file
	exitInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// An app is what the subcommands share. Results go to stdout, and all else to stderr.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	// watch is nil without --watch.
	watch *watcher
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C does not wait
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(a.main(ctx, os.Args[1:]))
}

// main runs a command line and returns its exit status. A subcommand returns an
// exitStatus for what it has reported itself; any other error is bad input.
func (a *app) main(ctx context.Context, args []string) int {
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		return int(exitInterrupted)
	}
	a.printError("", err)
	return int(exitUsage)
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "sluice",
		Short: "Run the small scripts between LLM agents, behind real walls",
		Example: `  sluice exec merge.js notes.txt draft.txt    run one lambda on two upstream outputs
  sluice run workflow.json                    run a workflow
  sluice check workflow.json                  find its problems without running it`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(
		a.watchable(a.execCommand()),
		a.watchable(a.runCommand()),
		a.runsCommand(),
		a.showCommand(),
		a.resumeCommand(),
		a.policyCommand(),
		a.pruneCommand(),
		a.checkCommand(),
		a.watchable(a.testCommand()),
		a.replayCommand(),
		a.backtestCommand(),
		a.graphCommand(),
		a.serveCommand(),
		a.workerCommand(),
		a.mcpCommand(),
		a.typesCommand(),
		a.doctorCommand(),
		a.versionCommand(),
	)
	return root
}

// usageError points from a mistake on the command line to the help.
func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nsee '%s --help'", err, cmd.CommandPath())
}

// arguments accepts from least to most arguments; a most of -1 is no bound.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || (most >= 0 && len(args) > most) {
			return usageError(cmd, fmt.Errorf("usage: %s", cmd.UseLine()))
		}
		return nil
	}
}
