package engine

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sluice-run/sluice/engine/internal/schedule"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// A run drives a schedule.Machine in this process.
//
// There is no goroutine in the middle: whoever finishes a task takes the next
// one that is ready, and starts goroutines for the others. So a chain runs on
// one goroutine, and never waits to be woken.
type run struct {
	engine   *Engine
	workflow *Workflow
	options  Options
	output   []int
	start    time.Time
	// parent, depth and state are those that Job.Nested gave.
	parent *Job
	depth  int64
	state  json.RawMessage
	// nestedTasks counts, in the outermost run, all that Job.Nested was given.
	nestedTasks atomic.Int64
	// launch takes the jobs that advance does not return.
	launch func(*Job)

	workers sync.WaitGroup
	mu      sync.Mutex // guards what follows, and orders the events
	machine *schedule.Machine
	index   map[string]int
	tasks   []*Task
	results []TaskResult
	warned  map[string]bool
	// cutShort says that the end of the context kept a task from finishing.
	cutShort bool
}

func newRun(e *Engine, g *graph, options Options) *run {
	r := &run{
		engine: e, workflow: g.workflow, options: options, output: g.output, index: g.index,
		machine: schedule.New(g.nodes, options.Parallel),
		tasks:   make([]*Task, len(g.nodes)),
		results: make([]TaskResult, len(g.nodes)),
		warned:  map[string]bool{},
	}
	for i := range r.tasks {
		r.tasks[i] = &g.workflow.Tasks[i]
	}
	return r
}

func (r *run) complete(ctx context.Context) (*Result, error) {
	if limit := r.workflow.Timeout; limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, timedOut("Workflow", limit))
		defer cancel()
	}
	r.launch = func(job *Job) { r.workers.Go(func() { r.work(ctx, job) }) }
	r.begin()
	r.work(ctx, r.advance(ctx, nil, TaskResult{}))
	r.workers.Wait()
	return r.end(ctx)
}

func (r *run) begin() {
	r.start = time.Now()
	r.emit(Event{Type: RunStarted, Workflow: r.workflow})
}

func (r *run) end(ctx context.Context) (*Result, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	result, err := r.summarise(ctx)
	result.StartedAt, result.DurationMs = r.start, millisecondsSince(r.start)
	r.emit(Event{Type: RunFinished, Run: result})
	return result, err
}

func timedOut(what string, limit time.Duration) *sandbox.Error {
	return runtimes.Errorf(sandbox.KindTimeout, "%s timed out after %v", what, limit)
}

func isCancelled(ctx context.Context) bool { return errors.Is(ctx.Err(), context.Canceled) }

func (r *run) work(ctx context.Context, job *Job) {
	for job != nil {
		job = r.advance(ctx, job, job.execute(ctx))
	}
}

// advance records how a job ended, if there is one, and carries out the
// decisions that follow. It returns the first new job, for the caller to do.
func (r *run) advance(ctx context.Context, done *Job, result TaskResult) (next *Job) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if done != nil {
		r.cutShort = r.cutShort || ctx.Err() != nil && result.Error != nil
		r.finish(done.index, result)
	}
	for {
		if ctx.Err() != nil {
			r.machine.Stop()
		}
		i, status := r.machine.Next()
		switch status {
		case schedule.Waiting:
			r.forgetUnneeded()
			return next
		case schedule.Running:
			job := r.newJob(i)
			r.emit(Event{Type: TaskStarted, Task: job.Task})
			if next == nil {
				next = job
			} else {
				r.launch(job)
			}
		default:
			unreached := TaskResult{Status: Skipped}
			if status == schedule.Halted {
				if r.cutShort = true; isCancelled(ctx) {
					unreached.Status = Cancelled
				}
			}
			r.record(i, unreached)
		}
	}
}

func (r *run) finish(i int, result TaskResult) {
	r.overrule(result.Overrule)
	if result.Status == Success && result.Group != nil {
		err := r.spawn(i, result.Group)
		if err == nil {
			r.record(i, result)
			return
		}
		result.Status, result.Error = Failure, sandbox.AsError(err)
	}
	result.Group = nil
	switch result.Status {
	case Success, Skipped:
		r.machine.Finish(i, schedule.Done)
	case Cancelled:
		r.cutShort = true
		r.machine.Finish(i, schedule.Halted)
	default:
		r.machine.Finish(i, schedule.Failed)
	}
	r.record(i, result)
}

func (r *run) record(i int, result TaskResult) {
	result.ID = r.tasks[i].ID
	if result.Logs == nil {
		result.Logs = []sandbox.Log{}
	}
	r.results[i] = result
	r.emit(Event{Type: TaskFinished, Task: r.tasks[i], Result: &result})
}

func (r *run) forgetUnneeded() {
	for _, i := range r.machine.TakeUnneeded() {
		result := &r.results[i]
		if r.depth == 0 {
			result.State = nil
		}
		if !r.options.KeepOutputs && result.Status != Failure {
			result.Output, result.Logs = "", []sandbox.Log{}
		}
	}
}

// emit needs r.mu, unless no task has started.
func (r *run) emit(event Event) {
	if r.options.OnEvent != nil {
		event.RunID, event.Time = r.options.RunID, time.Now()
		r.options.OnEvent(event)
	}
}

func (r *run) newJob(i int) *Job {
	job := &Job{Task: r.tasks[i], RunID: r.options.RunID, RunStartedAt: r.start, Policy: r.options.Policy, Dir: r.options.Dir, run: r, index: i}
	node := &r.machine.Nodes[i]
	if node.Spawner != nil {
		job.Inputs = []Input{{r.tasks[*node.Spawner], r.results[*node.Spawner]}}
		return job
	}
	dependencies := len(job.Task.DependsOn)
	job.Inputs, job.After = r.inputs(node.Needs[:dependencies]), r.inputs(node.Needs[dependencies:])
	return job
}

func (r *run) inputs(needs []int) []Input {
	inputs := make([]Input, 0, len(needs))
	for _, need := range needs {
		inputs = append(inputs, Input{r.tasks[need], r.results[need]})
		for member := range r.machine.Members(need) {
			inputs = append(inputs, Input{r.tasks[member], r.results[member]})
		}
	}
	return inputs
}
