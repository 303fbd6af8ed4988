package main

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/store"
)

func (a *app) runsCommand() *cobra.Command {
	var asJSON bool
	var limit int
	cmd := &cobra.Command{
		Use:   "runs",
		Short: "List past runs, newest first",
		Long: `List past runs, newest first.

On a terminal the list is a table. Elsewhere it has a line for each run, with tabs
between the id, the status, the start, the milliseconds, the tokens and the file.`,
		Example: `  sluice runs --limit 5
  sluice runs --json`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			runs, err := a.listRuns(cmd.Context(), limit)
			switch {
			case err != nil:
				return err
			case asJSON:
				return a.printJSON(runs)
			case isTerminal(a.stdout):
				return a.printOutput(runsTable(runs, time.Now()))
			}
			return a.printOutput(runsLines(runs))
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the runs as JSON")
	addFlag(cmd, &limit, "limit", parseCount, "list the newest `N` runs alone")
	return cmd
}

func (a *app) listRuns(ctx context.Context, limit int) ([]store.Run, error) {
	history, err := a.openStore()
	if err != nil {
		return nil, err
	}
	defer history.Close()
	return history.Runs(ctx, store.Query{Limit: limit})
}

func runsLines(runs []store.Run) string {
	var text strings.Builder
	for i := range runs {
		run := &runs[i]
		fmt.Fprintf(&text, "%s\t%s\t%s\t%.0f\t%d\t%s\n", run.ID, run.Status, run.StartedAt.Format(time.RFC3339),
			run.DurationMs, run.Tokens.Input+run.Tokens.Output, render.OneLine(run.File))
	}
	return text.String()
}

func runsTable(runs []store.Run, now time.Time) string {
	if len(runs) == 0 {
		return "No runs yet: sluice run keeps one each time."
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "RUN\tSTATUS\tSTARTED\tTOOK\tTOKENS\tWORKFLOW")
	for i := range runs {
		run, took, tokens := &runs[i], "", ""
		if run.DurationMs > 0 {
			took = render.Milliseconds(run.DurationMs)
		}
		if run.Tokens != (engine.Tokens{}) {
			tokens = fmt.Sprint(run.Tokens.Input + run.Tokens.Output)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", run.ID, run.Status, ago(run.StartedAt, now), took, tokens, runName(run))
	}
	_ = table.Flush() // a Builder cannot fail
	return text.String()
}

func runName(run *store.Run) string {
	if run.File == "" {
		return render.OneLine(run.Name)
	}
	return render.OneLine(render.Path(run.File))
}

func ago(then, now time.Time) string {
	switch since := now.Sub(then); {
	case since < time.Minute:
		return "just now"
	case since < time.Hour:
		return render.Count(int(since.Minutes()), "minute") + " ago"
	case since < day:
		return render.Count(int(since.Hours()), "hour") + " ago"
	}
	return then.Local().Format("2006-01-02 15:04")
}
