package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/sandbox"
)

type resumeFlags struct {
	runFlags
	from string
	set  *pflag.FlagSet
}

func (a *app) resumeCommand() *cobra.Command {
	var flags resumeFlags
	cmd := &cobra.Command{
		Use:   "resume RUN",
		Short: "Go on with a run, keeping the tasks that succeeded",
		Long: `Go on with a run that failed or was interrupted.

The workflow file is read again. A task that succeeded is kept unless its
definition, its input or a module that it imported has changed. The run keeps its
id, working directory, rights, pins and arguments, unless flags say otherwise.

` + aboutRun,
		Example: `  sluice resume last
  sluice resume 3f9a --allow-write out
  sluice resume last --from draft`,
		Args:              arguments(1, 1),
		ValidArgsFunction: a.completeRun,
		RunE:              func(cmd *cobra.Command, args []string) error { return a.resume(cmd.Context(), &flags, args[0]) },
	}
	flags.set = cmd.Flags()
	addFlag(cmd, &flags.from, "from", parseName, "also run `TASK` and all that follows it again, without the cache")
	a.addRunFlags(cmd, &flags.runFlags)
	return cmd
}

func (a *app) resume(ctx context.Context, flags *resumeFlags, name string) error {
	history, run, err := a.openRun(ctx, name)
	if err != nil {
		return err
	}
	defer history.Close()
	recording, err := history.Resume(ctx, run.ID)
	if err != nil {
		return err
	}
	defer recording.Close()
	launch, err := a.prepareResume(ctx, flags, history, run)
	if err != nil {
		return err
	}
	box := sandbox.New(*flags.sandbox)
	defer box.Close()
	runner := newEngine(box)
	launch.Scheduler = flags.temporal.scheduler(runner)
	result, recorded, err := a.record(ctx, recording, runner, launch)
	if result == nil {
		return err
	}
	return a.reportRun(run.File, result, &flags.runFlags, recorded)
}

// prepareResume reads a run's workflow again, with the run's own settings as the flags change them.
func (a *app) prepareResume(ctx context.Context, flags *resumeFlags, history *store.Store, run store.Run) (store.Launch, error) {
	if run.File == "" {
		return store.Launch{}, fmt.Errorf("cannot resume run %s: its workflow came from no file that can be read again", run.ID)
	}
	if _, err := os.Stat(run.Dir); err != nil {
		return store.Launch{}, fmt.Errorf("cannot resume run %s without its working directory: %w", run.ID, err)
	}
	policy, err := flags.rights.extend(run.Policy)
	if err != nil {
		return store.Launch{}, err
	}
	if !flags.set.Changed("parallel") && run.Parallel > 0 {
		flags.parallel = run.Parallel
	}
	if !flags.set.Changed("python") {
		flags.sandbox.Python = run.Python
	}
	if !flags.set.Changed("claude-skip-permissions") {
		flags.skipPermissions = run.ClaudeSkipPermissions
	}
	launch, err := a.prepareRun(ctx, &flags.runFlags, run.File, policy, run.Arguments)
	if err != nil {
		return launch, err
	}
	launch.From = flags.from
	pins, err := history.Pins(ctx, run.ID)
	for _, task := range launch.Workflow.Tasks { // so the pin of a task that is gone is dropped
		_, given := launch.Options.Pins[task.ID]
		if output, pinned := pins[task.ID]; pinned && !given && task.ID != flags.from {
			launch.Options.Pins[task.ID] = output
		}
	}
	return launch, err
}
