package backtest

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/sluice-run/sluice/cmd/sluice/internal/ordered"
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// A Runner replays the runs of one workflow file with the scripts that it has now.
type Runner struct {
	Path string
	// Policy is that under which the file is read.
	Policy policies.Policy
	// Rights returns a recorded policy as the user's flags change it.
	Rights  func(recorded policies.Policy) (policies.Policy, error)
	History *store.Store
	Sandbox *sandbox.Sandbox
}

// Run replays the calls of one run.
func (r *Runner) Run(ctx context.Context, run *store.Run) ([]Finding, error) {
	workflow, err := r.History.Workflow(ctx, run.ID)
	if err != nil {
		return nil, err
	}
	result, err := r.History.Result(ctx, run.ID)
	if err != nil {
		return nil, err
	}
	successor := r.successors(run, workflow)
	type replayed struct {
		findings []Finding
		err      error
	}
	var findings []Finding
	for task := range ordered.Map(ctx, taskIDs(workflow, result), runtime.GOMAXPROCS(0), func(ctx context.Context, id string) (task replayed) {
		var calls []*engine.LambdaResult
		calls, task.err = r.History.Calls(ctx, run.ID, id)
		for i, call := range calls {
			finding := Finding{RunID: run.ID, Task: id, Call: i + 1}
			if err := r.replay(ctx, call, successor, &finding); err != nil {
				finding.Status, finding.Reason = Unreplayable, err.Error()
			}
			task.findings = append(task.findings, finding)
		}
		return task
	}) {
		if task.err != nil {
			return nil, task.err
		}
		findings = append(findings, task.findings...)
	}
	return findings, ctx.Err()
}

// A successorFunc returns the script of now for one that a task called.
type successorFunc func(recorded sandbox.Script, taskID string) (sandbox.Script, error)

// successors reads the file with the run's own arguments, since they can choose its tasks.
func (r *Runner) successors(run *store.Run, recorded *engine.Workflow) successorFunc {
	var then, now scripts
	workflow, err := formats.Load(r.Path, formats.Options{Policy: r.Policy, Prompt: run.Prompt, Tool: run.Tool, Vars: run.Vars})
	if err == nil {
		now, err = scriptsOf(workflow, steps.Standard())
	}
	if err == nil {
		then, err = scriptsOf(recorded, steps.Standard())
	}
	return func(script sandbox.Script, taskID string) (sandbox.Script, error) {
		if err != nil {
			return script, fmt.Errorf("the file no longer fits the run: %w", err)
		}
		return successorOf(script, taskID, then, now)
	}
}

// replay fills in a finding, or returns why it cannot.
func (r *Runner) replay(ctx context.Context, then *engine.LambdaResult, successor successorFunc, finding *Finding) error {
	if then.Record == nil {
		return errors.New("the call has no record")
	} else if Cancelled(then) {
		return errors.New("the call was cancelled")
	}
	script, err := successor(then.Record.Call().Script, finding.Task)
	if err != nil {
		return err
	}
	call := then.Record.CallWith(script)
	if call.Policy, err = r.Rights(call.Policy); err != nil {
		return err
	}
	now, err := r.Sandbox.Run(ctx, call)
	failure := runtimes.AsError(err)
	if failure != nil && failure.Kind == sandbox.KindInternal {
		return err // which says nothing about the script
	}
	finding.Compare(then, now, failure)
	return nil
}

// taskIDs lists a run's tasks: those that were made as it went, and the hidden ones too.
func taskIDs(workflow *engine.Workflow, result *engine.Result) []string {
	var ids []string
	for i := range result.Tasks {
		ids = append(ids, result.Tasks[i].ID)
	}
	for i := range workflow.Tasks {
		if task := &workflow.Tasks[i]; task.Hidden && !slices.Contains(ids, task.ID) {
			ids = append(ids, task.ID)
		}
	}
	return ids
}
