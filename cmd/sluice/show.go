package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/progress"
	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/sandbox"
)

func (a *app) showCommand() *cobra.Command {
	var asJSON, all bool
	cmd := &cobra.Command{
		Use:   "show RUN [TASK]",
		Short: "Show a past run with a timeline, or one of its tasks",
		Long: `Show a past run with a timeline, or one of its tasks.

As with run, the output goes to standard output and all else to standard error.
The exit status is that of the run or the task.

` + aboutRun,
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
						past.Status, render.Milliseconds(past.DurationMs), progress.TokensNote(past.Tokens), progress.Timeline(past.result, all))
				}
				return a.printRun(runName(&past.Run), past.result, asJSON)
			})
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the run or the task as JSON")
	cmd.Flags().BoolVar(&all, "all", false, "give every task a row, however many there are")
	return cmd
}

// A taskReport is the JSON form of one task of a past run.
type taskReport struct {
	engine.TaskResult
	Effects []sandbox.Effect `json:"effects"`
}

func (a *app) showTask(ctx context.Context, past *pastRun, id string, asJSON bool) error {
	task, err := past.task(id)
	if err != nil {
		return err
	}
	calls, err := past.history.Calls(ctx, past.ID, id)
	if err != nil {
		return err
	}
	report, cacheable := taskReport{*task, []sandbox.Effect{}}, true
	for _, call := range calls {
		if call.Record != nil {
			report.Effects = append(report.Effects, call.Record.Effects()...)
			cacheable = cacheable && call.Record.Cacheable()
		}
	}
	status := exitStatusOf(report.Status)
	if asJSON {
		return errors.Join(status, a.printJSON(report))
	}
	_, _ = io.WriteString(a.stderr, render.Harmless(describeTask(&report, cacheable)))
	if report.Error != nil {
		a.printError("", report.Error)
	}
	return errors.Join(status, a.printOutput(report.Output))
}

func describeTask(task *taskReport, cacheable bool) string {
	var text strings.Builder
	text.WriteString(strings.TrimSpace(progress.StatusWord(task.Status)+" "+task.ID+"  "+progress.TaskNote(&task.TaskResult)) + "\n")
	for _, effect := range task.Effects {
		fmt.Fprintf(&text, "  %-8s %s", effect.Op, render.OneLine(strings.TrimSpace(effect.Method+" "+render.Path(effect.Name))))
		if effect.Status != 0 {
			fmt.Fprintf(&text, ", status %d", effect.Status)
		}
		if effect.Size > 0 {
			text.WriteString(", " + render.Count(effect.Size, "byte"))
		}
		if effect.Error != nil {
			text.WriteString(": " + render.FirstLine(effect.Error.Message))
		}
		text.WriteString("\n")
	}
	for _, right := range render.Rights(task.Rights) {
		for _, name := range right.Names {
			fmt.Fprintf(&text, "  %-8s %s\n", right.Key, render.OneLine(render.Path(name)))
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
