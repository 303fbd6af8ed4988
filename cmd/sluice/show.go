package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/sandbox"
)

func (a *app) showCommand() *cobra.Command {
	var asJSON, all bool
	cmd := &cobra.Command{
		Use:   "show RUN [TASK]",
		Short: "Show a past run with a timeline, or one of its tasks",
		Long: `Show a past run with a timeline, or one of its tasks.

RUN is an id, the start of one, or "last". As with run, the output goes to standard
output and all else to standard error. The exit status is that of the run or task.`,
		Example: `  sluice show last
  sluice show 3f9c summarise
  sluice show last --json`,
		Args:              arguments(1, 2),
		ValidArgsFunction: a.completeRunAndTask,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withRun(cmd.Context(), args[0], func(past *pastRun) error {
				if len(args) == 2 {
					return a.showTask(cmd.Context(), past, args[1], asJSON)
				}
				if !asJSON {
					fmt.Fprintf(a.stderr, "run %s of %s, %s\n%s in %s%s\n\n%s\n", past.ID, runName(&past.Run), past.StartedAt.Local().Format(time.DateTime),
						past.Status, formatMilliseconds(past.DurationMs), tokensNote(past.Tokens), timeline(past.result, all))
				}
				return a.printRun(runName(&past.Run), past.result, asJSON)
			})
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the run or the task as JSON")
	cmd.Flags().BoolVar(&all, "all", false, "give every task a row, however many there are")
	return cmd
}

// A pastRun is a run in the open store.
type pastRun struct {
	store.Run
	history *store.Store
	result  *engine.Result
}

// withRun calls use with the named run and its result.
func (a *app) withRun(ctx context.Context, name string, use func(*pastRun) error) error {
	history, run, err := a.openRun(ctx, name)
	if err != nil {
		return err
	}
	defer history.Close()
	result, err := history.Result(ctx, run.ID)
	if err != nil {
		return err
	}
	return use(&pastRun{run, history, result})
}

// A taskReport is the JSON form of one task of a past run.
type taskReport struct {
	engine.TaskResult
	Effects []sandbox.Effect `json:"effects"`
}

func (a *app) showTask(ctx context.Context, past *pastRun, id string, asJSON bool) error {
	i := slices.IndexFunc(past.result.Tasks, func(task engine.TaskResult) bool { return task.ID == id })
	if i < 0 {
		return fmt.Errorf("run %s has no task %q: sluice show %[1]s --all lists them", past.ID, id)
	}
	calls, err := past.history.Calls(ctx, past.ID, id)
	if err != nil {
		return err
	}
	report, cacheable := taskReport{past.result.Tasks[i], []sandbox.Effect{}}, true
	for _, call := range calls {
		if call.Record != nil {
			report.Effects = append(report.Effects, call.Record.Effects()...)
			cacheable = cacheable && call.Record.Cacheable()
		}
	}
	var status error
	switch report.Status {
	case engine.Cancelled:
		status = exitInterrupted
	case engine.Failure:
		status = exitFailed
	}
	if asJSON {
		return errors.Join(status, a.printJSON(report))
	}
	_, _ = io.WriteString(a.stderr, harmless(describeTask(&report, cacheable)))
	if report.Error != nil {
		a.printError("", report.Error)
	}
	return errors.Join(status, a.printOutput(report.Output))
}

func describeTask(task *taskReport, cacheable bool) string {
	var text strings.Builder
	text.WriteString(strings.TrimSpace(statusWord(task.Status)+" "+task.ID+"  "+taskNote(&task.TaskResult)) + "\n")
	for _, effect := range task.Effects {
		fmt.Fprintf(&text, "  %-8s %s", effect.Op, oneLine(strings.TrimSpace(effect.Method+" "+shortPath(effect.Name))))
		if effect.Status != 0 {
			fmt.Fprintf(&text, ", status %d", effect.Status)
		}
		if effect.Size > 0 {
			text.WriteString(", " + counted(effect.Size, "byte"))
		}
		if effect.Error != nil {
			text.WriteString(": " + firstLine(effect.Error.Message))
		}
		text.WriteString("\n")
	}
	for _, right := range namedRights(task.Rights) {
		for _, name := range right.names {
			fmt.Fprintf(&text, "  %-8s %s\n", right.key, oneLine(shortPath(name)))
		}
	}
	if !cacheable {
		text.WriteString("  never cached: it had an effect, or used the clock, randomness, a duration or the execution id\n")
	}
	for _, log := range task.Logs {
		text.WriteString(log.String() + "\n")
	}
	return text.String()
}
