package engine

import (
	"context"
	"encoding/json"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// A Step runs the tasks of one kind. It must be safe for concurrent use, and
// return soon after ctx ends.
//
// An error fails the task: a *sandbox.Error keeps its kind, a *policies.Refusal
// is "denied" or "limit", and any other is "internal". The outcome counts even
// then, so that a failure can have an output and a state.
//
// A step may also be a [Vetoer], a [Pinner] or a [ScriptLister].
type Step interface {
	Run(ctx context.Context, job *Job) (Outcome, error)
}

// StepFunc makes a [Step] of a function.
type StepFunc func(ctx context.Context, job *Job) (Outcome, error)

// Run calls f.
func (f StepFunc) Run(ctx context.Context, job *Job) (Outcome, error) { return f(ctx, job) }

// A Vetoer is a step that can tell beforehand that a task cannot run, and so
// keep the whole run from starting. It is not asked about a pinned task.
type Vetoer interface {
	Veto(task *Task, policy policies.Policy) error
}

// A Pinner is a step whose outcome is more than its output. Pin takes the place
// of Run for a pinned task, and has no effects.
type Pinner interface {
	Pin(job *Job, output string) (Outcome, error)
}

// A ScriptLister is a step that runs lambdas, which [Engine.Check] then parses.
type ScriptLister interface {
	Scripts(task *Task) ([]sandbox.Script, error)
}

// An Outcome is what a step makes of a task.
type Outcome struct {
	Output string `json:"output"`
	// State goes to the tasks that follow, and means nothing to the engine.
	State json.RawMessage `json:"state,omitempty"`
	// Skipped says that the task chose not to run, as on a false condition.
	// Its dependents still do.
	Skipped bool `json:"-"`
	// Tokens are those that the step spent, and QC is a reviewer's verdict on the output.
	Tokens Tokens            `json:"tokens,omitzero"`
	QC     *sandbox.QCResult `json:"qcResult,omitempty"`

	// Group adds tasks to the run, if this one succeeds.
	Group *Group `json:"group,omitempty"`
	// Overrule fails, by id, tasks of an earlier group that had succeeded, as
	// when their work cannot be merged. It passes over the id of any other task.
	Overrule map[string]*sandbox.Error `json:"overrule,omitempty"`
	// RunError is the message of the run's error, should this task's failure be its
	// cause. The default names the task and quotes its error.
	RunError string `json:"runError,omitempty"`
}

// A Group is tasks that a step spawns while the run is under way.
//
// They start in order, each with the spawning task as its input, and are listed
// after it. They cannot depend on other tasks or spawn groups themselves. Whatever
// follows the spawning task waits for them all, and finds their results behind
// the spawner's own.
type Group struct {
	Tasks []Task `json:"tasks"`
	// Parallel bounds how many run at once, within the bound of the run.
	Parallel int `json:"parallel,omitempty"`
	// MaxFailures, unless zero, is the number of failures at which the group
	// gives up: no more of its tasks start, what follows is skipped, and the run fails.
	MaxFailures int `json:"maxFailures,omitempty"`
}

// Tokens counts what a model read and wrote.
type Tokens struct {
	Input  int64 `json:"input"`
	Output int64 `json:"output"`
}

func (t *Tokens) add(more Tokens) {
	t.Input += more.Input
	t.Output += more.Output
}
