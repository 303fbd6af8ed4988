package temporal

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// The names that Temporal knows. A change to the messages below, or to the
// order of a ledger's decisions, needs new ones.
const (
	runWorkflow   = "sluice.run.v1"
	admitActivity = "sluice.admit.v1"
	taskActivity  = "sluice.task.v1"
	verdictSignal = "sluice.verdict.v1"
)

// A home is the folder of a run in the blob store. A message that has one may travel by reference.
type home struct{ Folder string }

func (h home) folder() string  { return h.Folder }
func (h home) planKey() string { return h.Folder + "/plan" }

// reportKey differs between attempts, since a worker that was given up for lost may still write.
func (h home) reportKey(task string, attempt int32) string {
	return fmt.Sprintf("%s-report-%d", h.taskKey(task), attempt)
}

func (h home) progressKey(task string, piece int) string {
	return fmt.Sprintf("%s-progress-%d", h.taskKey(task), piece)
}

// taskKey hashes the id, which may be any text.
func (h home) taskKey(task string) string {
	sum := sha256.Sum256([]byte(task))
	return fmt.Sprintf("%s/%x", h.Folder, sum[:12])
}

// A plan is the blob that tells workers what was submitted.
type plan struct {
	Workflow     *engine.Workflow
	RunID, Dir   string
	Policy       policies.Policy
	WorkerRights bool
	Parallel     int
	Pins         map[string]string
	Record       bool
}

// A report is the blob that a task leaves.
type report struct {
	Result engine.TaskResult
	// Events are those that follow the task's pieces of progress, of which there are Pieces.
	Events []engine.Event
	Pieces int
}

// A state is the argument of the workflow.
type state struct {
	home
	Outline  engine.Workflow
	Parallel int
	MaxTasks int64
	// AskFirst holds each task back until the submitter has sent a verdict on it.
	AskFirst bool

	// The fields below are what a workflow leaves to the one that continues it.

	StartedAt time.Time
	Endings   []ending
	Verdicts  map[string]*ending
}

// An order is the argument of a task's activity.
type order struct {
	home
	Task          string
	RunStartedAt  time.Time
	Inputs, After []reference `json:",omitempty"`
}

// A reference stands for the result of an earlier task.
type reference struct {
	Task string
	// Report is empty if the task left none.
	Report string `json:",omitempty"`
	// Status and Error hold over those of the report, which may have been overruled.
	Status engine.Status
	Error  *sandbox.Error `json:",omitempty"`
}

// An ending is as much of a task's result as decides what runs next.
type ending struct {
	home
	reference
	Group    *engine.Group             `json:",omitempty"`
	Overrule map[string]*sandbox.Error `json:",omitempty"`
	// Stop says why the run had stopped by then, if it had.
	Stop stop `json:",omitempty"`
}

// A note is what the workflow writes in its history for the submitter. The
// first has no endings, and says whether a worker admitted the run.
type note struct {
	home
	Refusals []*sandbox.Error `json:",omitempty"`
	Endings  []ending         `json:",omitempty"`
}

// A verdict says how tasks, by id, ended in an earlier run. Nil is for one that must run.
type verdict struct {
	home
	Tasks map[string]*ending
}

// A stop is the reason why a run starts no more tasks.
type stop string

const (
	cancelled stop = "cancelled"
	expired   stop = "expired"
)

// context returns one that has ended for this reason, which is how a ledger is told.
func (s stop) context(timeout time.Duration) context.Context {
	ctx, cancel := context.Background(), func() {}
	switch s {
	case cancelled:
		ctx, cancel = context.WithCancel(ctx)
	case expired:
		ctx, cancel = context.WithDeadlineCause(ctx, time.Time{}, timedOut(timeout))
	}
	cancel()
	return ctx
}

func timedOut(timeout time.Duration) *sandbox.Error {
	return runtimes.Errorf(sandbox.KindTimeout, "Workflow timed out after %v", timeout)
}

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
