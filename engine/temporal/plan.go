package temporal

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// A localPlan is a plan as it holds on this worker.
type localPlan struct {
	workflow *engine.Workflow
	options  engine.Options
	tasks    map[string]*engine.Task
}

func (a *activities) plan(ctx context.Context, run home) (*localPlan, error) {
	return a.plans.get(run.Folder, func() (*localPlan, error) {
		var p plan
		if err := a.blobs.get(ctx, run.planKey(), &p); err != nil {
			return nil, err
		}
		move, err := p.relocate()
		if err != nil {
			return nil, err
		}
		local := &localPlan{workflow: p.Workflow, tasks: map[string]*engine.Task{}, options: engine.Options{
			Policy: p.narrow(a.Policy), Dir: p.Dir, RunID: p.RunID, Parallel: p.Parallel, Pins: p.Pins, Record: p.Record,
			AdjustCall: placeScripts(move, a.Policy),
		}}
		addByID(local.tasks, p.Workflow.Tasks)
		return local, nil
	})
}

func addByID(index map[string]*engine.Task, tasks []engine.Task) {
	for i := range tasks {
		index[tasks[i].ID] = &tasks[i]
	}
}

// relocate lets the worker's working directory stand for the submitter's, where
// this machine has no such folder. What the submitter named below it moves along.
// It returns the function that moves a path.
func (p *plan) relocate() (move func(path *string), err error) {
	if info, err := os.Stat(p.Dir); err == nil && info.IsDir() {
		return func(*string) {}, nil
	}
	here, err := policies.ResolvePath("", ".")
	if err != nil {
		return nil, err
	}
	there := p.Dir
	move = func(path *string) {
		if below, err := filepath.Rel(there, *path); err == nil && filepath.IsLocal(below) {
			*path = filepath.Join(here, below)
		}
	}
	for _, paths := range [][]string{p.Policy.Read, p.Policy.Write} {
		for i := range paths {
			move(&paths[i])
		}
	}
	move(&p.Workflow.Dir)
	p.Dir = here
	return move, nil
}

// placeScripts moves the folders of scripts as the run's own has moved. The submitter
// names such a folder, and its package.json says which packages may be loaded with no
// right to read them. So that counts only where the worker works or may read.
func placeScripts(move func(path *string), own policies.Policy) func(sandbox.Call) sandbox.Call {
	trusted := own.AllowRead(policies.Default(".").Read...).Paths("")
	return func(call sandbox.Call) sandbox.Call {
		move(&call.Script.Dir)
		if trusted.CheckRead(cmp.Or(call.Script.Dir, call.Dir)) != nil {
			call.Policy.Dependencies, call.Policy.OnlyDependencies = false, nil
		}
		return call
	}
}

// narrow returns what the submitter leaves of a worker's policy.
func (p *plan) narrow(own policies.Policy) policies.Policy {
	if !p.WorkerRights {
		return own.Narrow(p.Policy)
	}
	wanted := own
	wanted.Timeout, wanted.Memory = cmp.Or(p.Policy.Timeout, own.Timeout), cmp.Or(p.Policy.Memory, own.Memory)
	wanted.Limits = map[policies.Limit]int64{}
	maps.Copy(wanted.Limits, own.Limits)
	maps.Copy(wanted.Limits, p.Policy.Limits)
	return own.Narrow(wanted)
}
