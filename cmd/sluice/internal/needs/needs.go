// Package needs finds the narrowest policy under which a past run would have worked.
package needs

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/policies"
)

// Of gathers what a run's lambdas, its steps and its file needed, within the bounds that it had.
func Of(ctx context.Context, history *store.Store, run *store.Run, result *engine.Result) (policies.Policy, error) {
	workflow, err := history.Workflow(ctx, run.ID)
	if err != nil {
		return policies.Policy{}, err
	}
	granted := run.Policy
	used := policies.Policy{Timeout: granted.Timeout, Memory: granted.Memory, Limits: granted.Limits}
	for _, name := range workflow.Env {
		if hosts, secret := granted.Secrets[name]; secret {
			used = used.AllowSecret(name, hosts...)
		} else {
			used = used.AllowEnv(name)
		}
	}
	stored, err := history.Tasks(ctx, run.ID)
	if err != nil {
		return used, err
	}
	for i := range stored {
		used = used.Widen(ownPaths(run, stored[i].Rights, run.Dir))
		calls, err := history.Calls(ctx, run.ID, stored[i].ID)
		if err != nil {
			return used, err
		}
		for _, call := range calls {
			if call.Record != nil {
				used = used.Widen(ownPaths(run, call.Record.Rights(), call.Record.Call().Dir))
			}
		}
	}
	pinned := map[string]bool{}
	for i := range result.Tasks {
		pinned[result.Tasks[i].ID] = result.Tasks[i].Pinned
	}
	tasks := slices.DeleteFunc(workflow.Tasks, func(task engine.Task) bool { return pinned[task.ID] })
	return admitting(tasks, used, granted), nil
}

// ownPaths keeps the paths that the run's policy granted. One in a worktree at
// dir stands for its twin in the checkout, and any other came with the right to run commands.
func ownPaths(run *store.Run, used policies.Policy, dir string) policies.Policy {
	granted := run.Policy.Paths(run.Dir)
	keep := func(paths []string, check func(string) error) (kept []string) {
		for _, path := range paths {
			if below, err := filepath.Rel(dir, path); check(path) != nil && err == nil && filepath.IsLocal(below) {
				path, _ = policies.ResolvePath(run.Dir, below) // "" is granted by no policy
			}
			if check(path) == nil {
				kept = append(kept, path)
			}
		}
		return kept
	}
	written := keep(used.Write, granted.CheckWrite)
	used.Shell = used.Shell || run.Policy.Shell && len(written) < len(used.Write)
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
