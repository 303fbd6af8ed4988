package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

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
			box, release := a.openSandbox(flags.sandbox)
			defer release()
			return a.test(cmd.Context(), box, &flags, paths)
		},
	}
	cmd.Flags().BoolVar(&flags.update, "update", false, "rewrite expectations that differ, and write the first for a named file")
	cmd.Flags().StringVar(&flags.junit, "junit", "", "also write a JUnit XML report to `FILE`")
	cmd.Flags().IntVar(&flags.parallel, "parallel", runtime.GOMAXPROCS(0), "run at most `N` tests at once")
	flags.sandbox = addSandboxFlags(cmd)
	flags.rights = addRightsFlags(cmd)
	return cmd
}

// test is one whole round: it finds the cases, runs them and reports. It keeps nothing for the next.
func (a *app) test(ctx context.Context, box *sandbox.Sandbox, flags *testFlags, paths []string) error {
	if flags.parallel < 1 {
		return fmt.Errorf("--parallel must be 1 or more, not %d", flags.parallel)
	}
	_, rightsErr := flags.rights.extend(policies.Strict())
	cases, err := suite.Find(paths, flags.update)
	a.watch.noteCases(paths, cases, flags)
	if err := errors.Join(rightsErr, err); err != nil {
		return err
	}
	var verdicts []suite.Verdict
	counts := map[suite.Status]int{}
	for verdict := range inOrder(ctx, cases, flags.parallel, func(ctx context.Context, c suite.Case) suite.Verdict {
		return a.testCase(ctx, box, flags, c)
	}) {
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
	summary := tally(counts, []suite.Status{suite.Passed, suite.Updated, suite.Failed, suite.Invalid}, "passed", "updated", "failed", "invalid")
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
	return formatFinding(text, details, v.Warnings)
}

// formatFinding returns a line, with its details and warnings set in below it.
func formatFinding(line, details string, warnings []string) string {
	var text strings.Builder
	text.WriteString(line + "\n")
	for detail := range strings.Lines(details) {
		text.WriteString("      " + detail)
	}
	for _, warning := range warnings {
		text.WriteString("      warning: " + warning + "\n")
	}
	return harmless(text.String())
}

// tally returns a summary such as "3 passed, 1 failed", with one word for each status.
func tally[S comparable](counts map[S]int, statuses []S, words ...string) string {
	var parts []string
	for i, status := range statuses {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprint(counts[status], " ", words[i]))
		}
	}
	return strings.Join(parts, ", ")
}
