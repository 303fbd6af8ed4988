package engine

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// DefaultParallel is how many tasks run at once, unless [Options] say otherwise.
const DefaultParallel = 16

// An Engine runs workflows. It is safe for concurrent use while its fields stay as they are.
type Engine struct {
	// Sandbox runs the lambdas.
	Sandbox *sandbox.Sandbox
	// Steps is the registry: the step for each kind that a [Task] may name.
	Steps map[string]Step
}

// Options shape one run. The zero value grants nothing.
type Options struct {
	// Policy holds the rights of the run, which the workflow's own may narrow.
	Policy policies.Policy
	// Dir is the working directory of the tasks. Empty means that of the process.
	Dir string
	// RunID is random unless given.
	RunID string
	// Parallel bounds the tasks that run at once. Zero means [DefaultParallel].
	Parallel int
	// Pins supplies, by id, the outputs of tasks that are then not run.
	Pins map[string]string
	// Reuse is asked before each task that is not pinned, from several goroutines.
	// A result that it returns, as a [TaskFinished] event of an earlier run gave
	// it, stands in for running the task. Of the job, it may use the fields and State.
	Reuse func(job *Job) (TaskResult, bool)
	// Record has every call of a lambda recorded, for a [LambdaFinished] event.
	Record bool
	// Cache, if set, returns what an earlier [LambdaFinished] event gave for a
	// key, or nil. That stands in for the call while all that it read is unchanged.
	// It is asked from several goroutines, and told which task of the run is calling.
	Cache func(task *Task, key string) *LambdaResult
	// AdjustCall, if set, returns the call to make for each one that a step asks
	// for, such as with fewer rights. It is called from several goroutines.
	AdjustCall func(call sandbox.Call) sandbox.Call
	// KeepOutputs keeps every task's output and logs for the [Result]. Without
	// it, they are let go once no task needs them, unless they make the run's
	// output or belong to a failure.
	KeepOutputs bool
	// OnEvent gets the events one at a time and in order. The run waits for it:
	// no task starts before the events of its dependencies have been taken.
	OnEvent func(Event)
}

// A Scheduler runs a workflow, and answers as [Engine.Run] does, which is one.
type Scheduler func(ctx context.Context, workflow *Workflow, options Options) (*Result, error)

// Run runs a workflow to its end, or until ctx is cancelled. A deadline of ctx
// acts as the workflow's own timeout does.
//
// The error is nil only if the run succeeded. If it could not start, the result
// is nil, and the error joins a *sandbox.Error for each reason. Otherwise the
// result is whole, and the error is [Result.Error] or that of ctx.
func (e *Engine) Run(ctx context.Context, workflow *Workflow, options Options) (*Result, error) {
	r, err := e.open(workflow, options)
	if err != nil {
		return nil, err
	}
	return r.complete(ctx)
}

// open prepares a run that is not nested in another.
func (e *Engine) open(workflow *Workflow, options Options) (*run, error) {
	options.settle(workflow)
	return e.prepare(workflow, options)
}

// settle fills in the defaults, and narrows the policy by the workflow's own.
func (o *Options) settle(workflow *Workflow) {
	if workflow.Policy != nil {
		o.Policy = workflow.Policy.Narrow(o.Policy)
	}
	if dir, err := filepath.Abs(o.Dir); err == nil { // once, and not for each lambda
		o.Dir = dir
	}
	if o.RunID == "" {
		var id [8]byte
		rand.Read(id[:])
		o.RunID = hex.EncodeToString(id[:])
	}
	o.Parallel = cmp.Or(max(o.Parallel, 0), DefaultParallel)
}

// prepare finds every reason why a run cannot start.
func (e *Engine) prepare(workflow *Workflow, options Options) (*run, error) {
	if err := checkTaskCount(len(workflow.Tasks), options.Policy); err != nil {
		return nil, err
	}
	g := link(workflow)
	for _, id := range slices.Sorted(maps.Keys(options.Pins)) {
		if _, known := g.index[id]; !known {
			problem := g.unknown("cannot pin %q: no task has that id", id)
			problem.File = workflow.File
			g.problems = append(g.problems, problem)
		}
	}
	for i := range workflow.Tasks {
		if err := e.admit(&workflow.Tasks[i], &options); err != nil {
			g.report(&workflow.Tasks[i], err)
		}
	}
	if len(g.problems) > 0 {
		return nil, errors.Join(g.problems...)
	}
	return newRun(e, g, options), nil
}

func checkTaskCount(count int, policy policies.Policy) error {
	if most := policy.Max(policies.LimitTasks); int64(count) > most {
		return sandbox.AsError(policies.LimitTasks.Exceeded(most))
	}
	return nil
}

// admit checks that a task has a step, and that the step will run it.
func (e *Engine) admit(task *Task, options *Options) error {
	if e == nil {
		return nil // a Ledger leaves that to the engines that run its tasks
	}
	step := e.Steps[task.Step]
	if step == nil {
		return invalid("no step of the kind %q is registered", task.Step)
	}
	if _, pinned := options.Pins[task.ID]; pinned {
		return nil
	}
	for _, kind := range task.Uses {
		if e.Steps[kind] == nil {
			return invalid("the handler %s is not registered", kind).WithHint("a Go program can add it to Engine.Steps")
		}
	}
	if vetoer, ok := step.(Vetoer); ok {
		return vetoer.Veto(task, options.Policy)
	}
	return nil
}
