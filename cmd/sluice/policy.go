package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/needs"
	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
	"github.com/sluice-run/sluice/engine"
)

func (a *app) policyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "policy RUN",
		Short: "Print the narrowest policy under which a past run would have worked",
		Long: `Print the narrowest policy file under which a past run would have worked.

It names each file, host, variable and package that the run used. Other inputs may
need others, so read it before you rely on it.

` + aboutRun,
		Example: `  sluice policy last > policy.yml
  sluice run workflow.json --policy policy.yml`,
		Args:              arguments(1, 1),
		ValidArgsFunction: a.completeRun,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withRun(cmd.Context(), args[0], func(past *pastRun) error {
				used, err := needs.Of(cmd.Context(), past.history, &past.Run, past.result)
				if err != nil {
					return err
				}
				if past.Status != engine.Success {
					a.printWarning("the run did not succeed, so the policy lacks what it was refused or never reached")
				}
				return a.printOutput(render.Policy(fmt.Sprintf("What run %s of %s used.", past.ID, render.QuoteYAML(runName(&past.Run))), used))
			})
		},
	}
}
