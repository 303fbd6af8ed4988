package backtest

import (
	"errors"
	"slices"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/sandbox"
)

// scripts holds the lambdas of one version of a workflow.
type scripts struct {
	byTask map[string][]sandbox.Script
	all    []sandbox.Script
}

// scriptsOf lists a workflow's lambdas.
func scriptsOf(workflow *engine.Workflow, steps map[string]engine.Step) (scripts, error) {
	found := scripts{byTask: map[string][]sandbox.Script{}}
	seen := map[sandbox.Script]bool{}
	for i := range workflow.Tasks {
		task := &workflow.Tasks[i]
		lister, ok := steps[task.Step].(engine.ScriptLister)
		if !ok {
			continue
		}
		listed, err := lister.Scripts(task)
		if err != nil {
			return found, err
		}
		if workflow.Format != "prodigy" { // whose ids are positions, and shift when a step is added
			found.byTask[task.ID] = listed
		}
		for _, script := range listed {
			if !seen[script] {
				seen[script], found.all = true, append(found.all, script)
			}
		}
	}
	return found, nil
}

// successorOf returns the script of now that stands where a task's recorded one stood then.
func successorOf(recorded sandbox.Script, taskID string, then, now scripts) (sandbox.Script, error) {
	before, listed := then.byTask[taskID]
	after := now.byTask[taskID]
	if !listed { // the task was made as the run went
		before, after = then.all, now.all
	}
	same := func(s sandbox.Script) bool { return s.Name == recorded.Name && s.Source == recorded.Source }
	at := slices.IndexFunc(before, same)
	if listed && at >= 0 && len(before) == len(after) && len(named(after, recorded)) == 0 {
		return after[at], nil // the task names another script
	}
	before, after = named(before, recorded), named(after, recorded)
	if i := slices.IndexFunc(after, same); i >= 0 {
		return after[i], nil
	}
	switch at = slices.IndexFunc(before, same); {
	case len(after) == 0:
		return sandbox.Script{}, errors.New("the workflow no longer has this lambda")
	case len(after) == 1 && len(before) <= 1:
		return after[0], nil
	case len(after) == len(before) && at >= 0:
		return after[at], nil
	}
	return sandbox.Script{}, errors.New("lambdas of the same name were added or removed, so it is not clear which one this is")
}

func named(scripts []sandbox.Script, like sandbox.Script) []sandbox.Script {
	return slices.DeleteFunc(slices.Clone(scripts), func(s sandbox.Script) bool { return s.Name != like.Name })
}
