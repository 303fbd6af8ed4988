package main

import (
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/internal/handover"
	"github.com/sluice-run/sluice/engine"
)

func (a *app) workerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker --temporal HOST:PORT",
		Short: "Run the tasks that others submit through Temporal",
		Long: `Run the tasks that "sluice run" and "sluice serve" submit with --temporal.

The rights given here are the most that a task gets on this machine. Whoever can
submit to the task queue can run code with them.`,
		Example: `  sluice worker --temporal localhost:7233
  sluice worker --temporal temporal.internal:7233 --blobs s3://sluice-blobs --allow-write out`,
		Args: arguments(0, 0),
	}
	flags := a.addTemporalFlags(cmd)
	settings := &flags.client.Settings
	cmd.Flags().Lookup("temporal").Usage = "take tasks from the Temporal server at `HOST:PORT`"
	addCount(cmd, &settings.Parallel, "parallel", engine.DefaultParallel, "run at most `N` tasks at once")
	addDrainFlag(cmd, &settings.Drain)
	box, rights := addSandboxFlags(cmd), addRightsFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if !flags.given() {
			return usageError(cmd, errors.New("a worker needs --temporal HOST:PORT"))
		}
		settings.Python, settings.UnconfinedPython = box.Python, box.UnconfinedPython
		settings.CacheDir, settings.PrivateDir = box.CacheDir, box.PrivateDir
		if settings.Policy, err = rights.policy("."); err != nil {
			return err
		}
		worker, err := flags.client.Command(handover.Work)
		if err != nil {
			return err
		}
		return a.become(worker)
	}
	return cmd
}

// become replaces this process, so that signals to it reach the worker. Windows can only wait for it.
func (a *app) become(cmd *exec.Cmd) error {
	if runtime.GOOS != "windows" {
		return fmt.Errorf("starting %s: %w", cmd.Path, syscall.Exec(cmd.Path, cmd.Args, cmd.Env))
	}
	cmd.Stdout, cmd.Stderr = a.stdout, a.stderr
	err := cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exitStatus(exit.ExitCode())
	}
	return err
}
