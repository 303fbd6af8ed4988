package engine

import (
	"context"
	"slices"

	"github.com/sluice-run/sluice/engine/internal/schedule"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// A Ledger keeps the books of a run whose tasks are run elsewhere, by
// [Engine.RunTask]. It decides which are due, sends the events and makes the
// result, all as [Engine.Run] does. The same calls give the same decisions, in
// any release, so a scheduler can restore a ledger by repeating them.
//
// It starts no timer and does not ask [Options.Reuse]: the run stops when a call
// is given a context that has ended. It is not safe for concurrent use.
type Ledger struct {
	run *run
	due []*Job
}

// OpenLedger starts a run, and returns the jobs that are due first. It knows no
// steps, so whether they will run the tasks is for [Engine.Admit] to say.
func OpenLedger(ctx context.Context, workflow *Workflow, options Options) (*Ledger, []*Job, error) {
	r, err := (*Engine)(nil).open(workflow, options)
	if err != nil {
		return nil, nil, err
	}
	l := &Ledger{run: r}
	r.launch = func(job *Job) { l.due = append(l.due, job) }
	r.begin()
	return l, l.advance(ctx, nil, TaskResult{}), nil
}

// Report passes on an event that [Engine.RunTask] sent for a job that is due.
func (l *Ledger) Report(job *Job, event Event) {
	if event.Type == TaskWarned {
		job.Warn(event.Text)
	} else {
		job.emit(event)
	}
}

// Finish records how a job ended, and returns those that are due as a result.
// It ignores a job that has ended already, as one that two machines ran.
func (l *Ledger) Finish(ctx context.Context, job *Job, result TaskResult) []*Job {
	if job.run != l.run || l.run.machine.Nodes[job.index].Status != schedule.Running {
		return nil
	}
	if result.Status != Success && result.Status != Skipped && result.Status != Cancelled && result.Error == nil {
		result.Status, result.Error = Failure, runtimes.Errorf(sandbox.KindInternal, "its scheduler gave no reason")
	}
	return l.advance(ctx, job, result)
}

func (l *Ledger) advance(ctx context.Context, job *Job, result TaskResult) []*Job {
	l.due = nil
	first := l.run.advance(ctx, job, result)
	if first == nil {
		return nil
	}
	return slices.Insert(l.due, 0, first)
}

// Close answers as [Engine.Run] does, once every job has finished.
func (l *Ledger) Close(ctx context.Context) (*Result, error) { return l.run.end(ctx) }

// Admit returns the error with which [Engine.Run] would refuse to start, or nil.
func (e *Engine) Admit(workflow *Workflow, options Options) error {
	_, err := e.open(workflow, options)
	return err
}

// RunTask takes one job of a [Ledger] through all its tries. Of the job, which
// may have been through JSON, it reads Task, RunStartedAt, Inputs and After. The
// id, rights and folder are those of the options, and OnEvent gets the events
// between the task's start and its end.
//
// The task fails if this engine will not run it, or a task that it spawns.
func (e *Engine) RunTask(ctx context.Context, workflow *Workflow, job *Job, options Options) TaskResult {
	options.settle(workflow)
	if err := e.admit(job.Task, &options); err != nil {
		return TaskResult{ID: job.Task.ID, Status: Failure, Error: sandbox.AsError(err)}
	}
	own := &Job{
		Task: job.Task, RunID: options.RunID, RunStartedAt: job.RunStartedAt,
		Inputs: job.Inputs, After: job.After, Policy: options.Policy, Dir: options.Dir,
		run: &run{engine: e, workflow: workflow, options: options, start: job.RunStartedAt, warned: map[string]bool{}},
	}
	result := own.execute(ctx)
	if result.Status == Success && result.Group != nil {
		if err := e.admitGroup(result.Group, len(workflow.Tasks), &options); err != nil {
			result.Status, result.Error, result.Group = Failure, sandbox.AsError(err), nil
		}
	}
	return result
}

func (e *Engine) admitGroup(group *Group, others int, options *Options) error {
	for i := range group.Tasks {
		if err := e.admit(&group.Tasks[i], options); err != nil {
			return group.Tasks[i].problem(err)
		}
	}
	return checkTaskCount(others+len(group.Tasks), options.Policy)
}
