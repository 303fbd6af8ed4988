package main

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/store"
)

// completedRuns is how many runs a shell offers.
const completedRuns = 50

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
			if limit < 0 {
				return fmt.Errorf("--limit must be 0 or more, not %d", limit)
			}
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
	cmd.Flags().IntVar(&limit, "limit", 0, "list the newest `N` alone")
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
			run.DurationMs, run.Tokens.Input+run.Tokens.Output, oneLine(run.File))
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
			took = formatMilliseconds(run.DurationMs)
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
		return oneLine(run.Name)
	}
	return oneLine(shortPath(run.File))
}

func ago(then, now time.Time) string {
	switch since := now.Sub(then); {
	case since < time.Minute:
		return "just now"
	case since < time.Hour:
		return counted(int(since.Minutes()), "minute") + " ago"
	case since < day:
		return counted(int(since.Hours()), "hour") + " ago"
	}
	return then.Local().Format("2006-01-02 15:04")
}

// oneLine makes a name that a user chose fit for a cell of a table.
func oneLine(text string) string {
	return strings.NewReplacer("\n", " ", "\t", " ").Replace(harmless(text))
}

// completeRun offers a shell the ids of recent runs for the first argument.
func (a *app) completeRun(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	runs, _ := a.listRuns(cmd.Context(), completedRuns) // a shell has no place for an error
	var offers []string
	for i := range runs {
		run := &runs[i]
		about := fmt.Sprintf("\t%s, %s, %s", runName(run), run.Status, ago(run.StartedAt, time.Now()))
		if newest := "last"; i == 0 && strings.HasPrefix(newest, typed) {
			offers = append(offers, newest+about)
		}
		if strings.HasPrefix(run.ID, typed) {
			offers = append(offers, run.ID+about)
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}

// completeRunAndTask is completeRun, and then the ids of that run's tasks.
func (a *app) completeRunAndTask(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) != 1 {
		return a.completeRun(cmd, args, typed)
	}
	var offers []string
	_ = a.withRun(cmd.Context(), args[0], func(past *pastRun) error { // as above
		for i := range past.result.Tasks {
			if id := past.result.Tasks[i].ID; strings.HasPrefix(id, typed) {
				offers = append(offers, oneLine(id))
			}
		}
		return nil
	})
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}
