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
	"github.com/sluice-run/sluice/cmd/sluice/internal/input"
	"github.com/sluice-run/sluice/cmd/sluice/internal/watch"
)

// An exitStatus is an error that has been reported already, and only ends the command.
type exitStatus int

const (
	exitFailed      exitStatus = 1 // the lambda or the run failed
	exitUsage       exitStatus = 2 // bad usage or an invalid file
	exitInterrupted exitStatus = 130
	exitUnread      exitStatus = 141 // standard output was closed, as by "| head"
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// An app is what the subcommands share. Results go to stdout, and all else to stderr.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	// watch is nil without --watch.
	watch *watch.Session
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C does not wait
	// A reader that has gone must not end the process in mid-run, with commands and worktrees left behind.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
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
		Args:          cobra.ArbitraryArgs,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	wantsVersion := root.Flags().Bool("version", false, "print the version")
	root.RunE = func(_ *cobra.Command, args []string) error {
		if *wantsVersion && len(args) == 0 {
			return a.printVersion()
		} else if len(args) > 0 {
			return unknownCommand(root, args[0])
		}
		return root.Help()
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(flagError)
	root.SetUsageFunc(printUsage)
	root.SetHelpCommand(helpCommand())
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
		}
		root.AddCommand(commands...)
	}
	group("Run", a.watchable(a.execCommand()), a.watchable(a.runCommand()), a.resumeCommand())
	group("Write and test", a.checkCommand(), a.graphCommand(), a.typesCommand(), a.watchable(a.testCommand()), a.replayCommand(), a.backtestCommand())
	group("Look back", a.runsCommand(), a.showCommand(), a.policyCommand(), a.pruneCommand())
	group("Serve", a.serveCommand(), a.mcpCommand(), a.workerCommand())
	group("Set up", a.doctorCommand(), a.completionCommand(), a.versionCommand())
	return root
}

// reader returns what reads the files, and the standard input, that a command line names.
func (a *app) reader() *input.Reader {
	return &input.Reader{Stdin: a.stdin, OnFile: a.watch.Source, OnWarning: a.printWarning}
}

// unlessInterrupted returns what read does, or else gives it up at Ctrl-C, which a read from a terminal or a pipe does not hear.
func unlessInterrupted[T any](ctx context.Context, read func() (T, error)) (T, error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return *new(T), ctx.Err()
	}
}
