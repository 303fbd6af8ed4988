package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/policies"
)

func (a *app) policyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "policy RUN",
		Short: "Print the narrowest policy under which a past run would have worked",
		Long: `Print the narrowest policy file under which a past run would have worked.

It names each file, host, variable and package that the run used. Other inputs may
need others, so read it before you rely on it.`,
		Example: `  sluice policy last > policy.yml
  sluice run workflow.json --policy policy.yml`,
		Args:              arguments(1, 1),
		ValidArgsFunction: a.completeRun,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withRun(cmd.Context(), args[0], func(past *pastRun) error {
				used, err := past.usedRights(cmd.Context())
				if err != nil {
					return err
				}
				if past.Status != engine.Success {
					a.printWarning("the run did not succeed, so the policy lacks what it was refused or never reached")
				}
				return a.printOutput(fmt.Sprintf("# What run %s of %s used.\n%s", past.ID, quoteYAML(runName(&past.Run)), formatPolicy(used)))
			})
		},
	}
}

// usedRights gathers what a run's lambdas, its steps and its file needed, within the bounds that it had.
func (past *pastRun) usedRights(ctx context.Context) (policies.Policy, error) {
	workflow, err := past.history.Workflow(ctx, past.ID)
	if err != nil {
		return policies.Policy{}, err
	}
	granted := past.Policy
	used := policies.Policy{Timeout: granted.Timeout, Memory: granted.Memory, Limits: granted.Limits}
	for _, name := range workflow.Env {
		if hosts, secret := granted.Secrets[name]; secret {
			used = used.AllowSecret(name, hosts...)
		} else {
			used = used.AllowEnv(name)
		}
	}
	stored, err := past.history.Tasks(ctx, past.ID)
	if err != nil {
		return used, err
	}
	for i := range stored {
		used = used.Widen(past.ownPaths(stored[i].Rights, past.Dir))
		calls, err := past.history.Calls(ctx, past.ID, stored[i].ID)
		if err != nil {
			return used, err
		}
		for _, call := range calls {
			if call.Record != nil {
				used = used.Widen(past.ownPaths(call.Record.Rights(), call.Record.Call().Dir))
			}
		}
	}
	pinned := map[string]bool{}
	for i := range past.result.Tasks {
		pinned[past.result.Tasks[i].ID] = past.result.Tasks[i].Pinned
	}
	tasks := slices.DeleteFunc(workflow.Tasks, func(task engine.Task) bool { return pinned[task.ID] })
	return admitting(tasks, used, granted), nil
}

// ownPaths keeps the paths that the run's policy granted. One in a worktree at
// dir stands for its twin in the checkout, and any other came with the right to run commands.
func (past *pastRun) ownPaths(used policies.Policy, dir string) policies.Policy {
	granted := past.Policy.Paths(past.Dir)
	keep := func(paths []string, check func(string) error) (kept []string) {
		for _, path := range paths {
			if below, err := filepath.Rel(dir, path); check(path) != nil && err == nil && filepath.IsLocal(below) {
				path, _ = policies.ResolvePath(past.Dir, below) // "" is granted by no policy
			}
			if check(path) == nil {
				kept = append(kept, path)
			}
		}
		return kept
	}
	written := keep(used.Write, granted.CheckWrite)
	used.Shell = used.Shell || past.Policy.Shell && len(written) < len(used.Write)
	used.Read, used.Write = keep(used.Read, granted.CheckRead), written
	return used
}

// admitting adds to used what steps ask for before a run starts, even of tasks that are never reached.
func admitting(tasks []engine.Task, used, granted policies.Policy) policies.Policy {
	registry := steps.Standard()
	refused := func(more policies.Policy) bool {
		policy := used.Widen(more)
		return slices.ContainsFunc(tasks, func(task engine.Task) bool {
			vetoer, vetoes := registry[task.Step].(engine.Vetoer)
			if !vetoes {
				return false
			}
			_, isRefusal := errors.AsType[*policies.Refusal](vetoer.Veto(&task, policy))
			return isRefusal
		})
	}
	more := policies.Policy{Net: granted.Net}
	more.Shell = granted.Shell && refused(more)
	for _, host := range granted.Net {
		fewer := more
		fewer.Net = slices.DeleteFunc(slices.Clone(more.Net), func(entry string) bool { return entry == host })
		if !refused(fewer) {
			more = fewer
		}
	}
	return used.Widen(more)
}
