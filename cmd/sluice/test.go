package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/ordered"
	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
	"github.com/sluice-run/sluice/cmd/sluice/internal/suite"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

type testFlags struct {
	update   bool
	junit    string
	parallel int
	rights   *rightsFlags
	sandbox  *sandbox.Options
}

func (a *app) testCommand() *cobra.Command {
	var flags testFlags
	cmd := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run lambdas and workflows against the expected outputs beside them",
		Long: `Run lambdas and workflows against the expected outputs beside them.

A PATH is a folder to search (by default this one), a script, a workflow, or a
file of one case. Beside NAME.js, .ts, .py, .wasm, .json or .yml, a case has:

  NAME.want           the output, or
  NAME.fails          the kind of failure, and a text from its message
  NAME.in, .in1, ...  a lambda's upstream outputs
  NAME.input.json     its whole input, or a workflow's prompt, tool and vars
  NAME.record.json    a recorded call, from sluice replay --save-test
  NAME.pins.json      the outputs of a workflow's agents

Further cases are NAME.CASE.want and so on. Rights come from the flags alone.
The exit status is 1 if a test fails, and 2 if one is invalid or none is found.`,
		Example: `  sluice test
  sluice test --update merge.js
  sluice test lambdas --junit report.xml`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{"."}
			}
			return a.test(cmd.Context(), &flags, paths)
		},
	}
	cmd.Flags().BoolVar(&flags.update, "update", false, "rewrite expectations that differ, and write the first for a named file")
	addFlag(cmd, &flags.junit, "junit", parseName, "also write a JUnit XML report to `FILE`")
	addCount(cmd, &flags.parallel, "parallel", runtime.GOMAXPROCS(0), "run at most `N` tests at once")
	flags.sandbox = addSandboxFlags(cmd)
	flags.rights = addRightsFlags(cmd)
	return cmd
}

// test is one whole round: it finds the cases, runs them and reports. It keeps nothing for the next.
func (a *app) test(ctx context.Context, flags *testFlags, paths []string) error {
	box, release := a.watch.Sandbox(*flags.sandbox)
	defer release()
	runner := suite.Runner{Sandbox: box, Rights: flags.rights.extend, Update: flags.update, Watch: a.watch}
	_, rightsErr := flags.rights.extend(policies.Strict())
	cases, err := runner.Find(paths)
	a.watch.Writes(flags.junit)
	if err := errors.Join(rightsErr, err); err != nil {
		return err
	}
	var verdicts []suite.Verdict
	counts := map[suite.Status]int{}
	for verdict := range ordered.Map(ctx, cases, flags.parallel, runner.Run) {
		if err := a.printOutput(formatVerdict(&verdict)); err != nil {
			return err
		}
		verdict.Output = "" // judged, and perhaps large
		verdicts = append(verdicts, verdict)
		counts[verdict.Status]++
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	summary := render.Tally(counts, []suite.Status{suite.Passed, suite.Updated, suite.Failed, suite.Invalid}, "passed", "updated", "failed", "invalid")
	if err := a.printOutput(summary); err != nil {
		return err
	}
	if flags.junit != "" {
		if err := suite.WriteJUnit(flags.junit, verdicts); err != nil {
			return err
		}
	}
	switch {
	case counts[suite.Invalid] > 0:
		return exitUsage
	case counts[suite.Failed] > 0:
		return exitFailed
	}
	return nil
}

func formatVerdict(v *suite.Verdict) string {
	text := fmt.Sprintf("%-5s %s", v.Status, v.Case.Name)
	if v.Reason != "" {
		text += ": " + v.Reason
	}
	details := v.Details
	if v.Status == suite.Failed {
		for _, log := range v.Logs {
			details += log.String() + "\n"
		}
	}
	return render.Finding(text, details, v.Warnings)
}
