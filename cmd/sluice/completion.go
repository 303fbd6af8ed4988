package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
)

// completedRuns is how many runs a shell offers.
const completedRuns = 50

func (a *app) completionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print the script that completes commands, flags, runs and tasks",
		Long:  "Print the script that completes commands, flags, runs and tasks in bash, zsh, fish or powershell.",
		Example: `  source <(sluice completion bash)
  sluice completion fish > ~/.config/fish/completions/sluice.fish`,
		Args:      arguments(1, 1),
		ValidArgs: []string{"bash", "zsh", "fish", "powershell"},
		RunE: func(cmd *cobra.Command, args []string) error {
			switch root := cmd.Root(); args[0] {
			case "bash":
				return a.written(root.GenBashCompletionV2(a.stdout, true))
			case "zsh":
				return a.written(root.GenZshCompletion(a.stdout))
			case "fish":
				return a.written(root.GenFishCompletion(a.stdout, true))
			case "powershell":
				return a.written(root.GenPowerShellCompletionWithDesc(a.stdout))
			}
			return fmt.Errorf("%q is not bash, zsh, fish or powershell", args[0])
		},
	}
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
				offers = append(offers, render.OneLine(id))
			}
		}
		return nil
	})
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}
