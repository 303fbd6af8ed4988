package temporal

import (
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/sandbox"
)

// This file turns tasks and results into the little that the workflow sees of them, and back.

// outline returns what a ledger needs of tasks to decide their order.
func outline(tasks []engine.Task) []engine.Task {
	bare := make([]engine.Task, len(tasks))
	for i := range tasks {
		task := &tasks[i]
		bare[i] = engine.Task{ID: task.ID, DependsOn: task.DependsOn, After: task.After, Always: task.Always, OnFailure: task.OnFailure}
	}
	return bare
}

// endingOf outlines the result in the report with the given key.
func endingOf(run home, task, key string, result *engine.TaskResult) ending {
	e := ending{home: run, reference: reference{Task: task, Report: key, Status: result.Status}, Overrule: result.Overrule}
	if group := result.Group; group != nil {
		e.Group = &engine.Group{Tasks: outline(group.Tasks), Parallel: group.Parallel, MaxFailures: group.MaxFailures}
	}
	return e
}

// result is the ending as the workflow's ledger takes it. The key of the report
// stands in for the output, and an empty error for the one in the report.
func (e *ending) result() engine.TaskResult {
	result := engine.TaskResult{Status: e.Status, Error: e.Error, Outcome: engine.Outcome{Output: e.Report, Group: e.Group, Overrule: e.Overrule}}
	if e.Status == engine.Failure && e.Error == nil {
		result.Error = new(sandbox.Error)
	}
	return result
}

// references undoes [ending.result] for the inputs of a job.
func references(inputs []engine.Input) []reference {
	list := make([]reference, len(inputs))
	for i := range inputs {
		input := &inputs[i]
		list[i] = reference{Task: input.ID, Report: input.Output, Status: input.Status}
		if input.Error != nil && input.Error.Message != "" {
			list[i].Error = input.Error
		}
	}
	return list
}

// amend returns the result of a report as it stands now.
func (r *reference) amend(result engine.TaskResult) engine.TaskResult {
	result.ID, result.Status, result.Skipped = r.Task, r.Status, r.Report != "" && r.Status == engine.Skipped
	if r.Error != nil {
		result.Error = r.Error
	}
	return result
}
