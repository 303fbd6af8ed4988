package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// summarise makes the result of a run in which every task has ended.
func (r *run) summarise(ctx context.Context) (*Result, error) {
	result := &Result{RunID: r.options.RunID, Status: Success, Output: r.joinOutput(), Tasks: make([]TaskResult, 0, len(r.tasks))}
	for i := range r.workflow.Tasks {
		r.list(result, i)
		for member := range r.machine.Members(i) {
			r.list(result, member)
		}
	}
	switch {
	case r.cutShort && isCancelled(ctx):
		result.Status, result.Error = Cancelled, nil
		return result, ctx.Err()
	case r.cutShort:
		result.Error = deadlineError(ctx)
	case result.Error == nil:
		return result, nil
	}
	result.Status = Failure
	return result, result.Error
}

// deadlineError says whose time ran out.
func deadlineError(ctx context.Context) *sandbox.Error {
	if cause, ok := errors.AsType[*sandbox.Error](context.Cause(ctx)); ok {
		return cause
	}
	return runtimes.Errorf(sandbox.KindTimeout, "Workflow timed out at the deadline of its caller")
}

func (r *run) list(result *Result, i int) {
	task := r.results[i]
	result.Tokens.add(task.Tokens)
	if result.Error == nil && r.machine.FailsRun(i) {
		result.Error = runError(&task)
	}
	if r.depth == 0 {
		task.State, task.Group, task.Overrule, task.RunError = nil, nil, nil, ""
	}
	if !r.tasks[i].Hidden {
		result.Tasks = append(result.Tasks, task)
	}
}

func runError(task *TaskResult) *sandbox.Error {
	err := *task.Error
	if err.Message = task.RunError; err.Message == "" {
		err.Message = fmt.Sprintf("task %q failed: %s", task.ID, task.Error.Message)
	}
	return &err
}

func (r *run) joinOutput() string {
	var outputs []string
	for _, i := range r.output {
		if r.machine.Nodes[i].Group == nil {
			outputs = append(outputs, r.results[i].Output)
		}
		for member := range r.machine.Members(i) {
			outputs = append(outputs, r.results[member].Output)
		}
	}
	return strings.Join(outputs, "\n")
}
