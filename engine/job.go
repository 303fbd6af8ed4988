package engine

import (
	"context"
	"encoding/json"
	"sync/atomic"
	"time"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// A Job is a task whose turn has come, with all that its step may know and use.
// Its methods are safe for concurrent use until the step returns.
type Job struct {
	Task  *Task
	RunID string
	// RunStartedAt is when the run began, or for a task of [Job.Nested], that call.
	RunStartedAt time.Time
	// Inputs holds the results of [Task.DependsOn], and After those of [Task.After], in order.
	Inputs []Input
	After  []Input
	// Policy holds the rights of the run, which a step must obey.
	Policy policies.Policy
	// Dir is the working directory, as an absolute path.
	Dir string

	run   *run
	index int
	// recalled says that a lambda came from the cache, and acted that something did not.
	recalled, acted atomic.Bool
	logs            []sandbox.Log   // guarded by run.mu
	rights          policies.Policy // likewise
}

// An Input is an earlier task and its result.
type Input struct {
	Task *Task `json:"task"`
	TaskResult
}

// State returns the state that reaches this task: the last one left by the
// tasks that it comes after, else by its inputs, else given to [Job.Nested].
func (j *Job) State() json.RawMessage {
	for _, inputs := range [][]Input{j.After, j.Inputs} {
		for i := len(inputs) - 1; i >= 0; i-- {
			if inputs[i].State != nil {
				return inputs[i].State
			}
		}
	}
	if j.run == nil { // one that came to [Options.Reuse] from another process
		return nil
	}
	return j.run.state
}

// listed returns the job that the run lists: j, or the outermost that it is nested in.
func (j *Job) listed() *Job {
	for j.run.parent != nil {
		j = j.run.parent
	}
	return j
}

// Log adds an entry to the task's logs.
func (j *Job) Log(log sandbox.Log) {
	j.run.mu.Lock()
	defer j.run.mu.Unlock()
	j.logs = append(j.logs, log)
	j.run.emit(Event{Type: TaskLogged, Task: j.Task, Log: log})
}

func (j *Job) takeLogs() []sandbox.Log {
	j.run.mu.Lock()
	defer j.run.mu.Unlock()
	logs := j.logs
	j.logs = nil
	return logs
}

// Warn tells the user something, unless the run has said it already.
func (j *Job) Warn(text string) {
	j.run.mu.Lock()
	defer j.run.mu.Unlock()
	if !j.run.warned[text] {
		j.run.warned[text] = true
		j.run.emit(Event{Type: TaskWarned, Task: j.Task, Text: text})
	}
}

// Stream shows listeners the next piece of an output that is still being made.
func (j *Job) Stream(text string) { j.emit(Event{Type: TaskWrote, Text: text}) }

// Phase tells listeners that the task has come to a stage of the step's own naming.
func (j *Job) Phase(name string, details map[string]any) {
	j.emit(Event{Type: TaskPhase, Text: name, Details: details})
}

func (j *Job) emit(event Event) {
	j.run.mu.Lock()
	defer j.run.mu.Unlock()
	event.Task = j.Task
	j.run.emit(event)
}

// Nested runs a graph as part of this task, under the same rights, and answers
// as [Engine.Run] does. The state goes to tasks that get none from others.
//
// Its tasks have ids of their own and are not listed in the run; their logs and
// progress count as this task's. The result keeps every output and state.
func (j *Job) Nested(ctx context.Context, tasks []Task, state json.RawMessage) (*Result, error) {
	if most := j.Policy.Max(policies.LimitNesting); j.run.depth >= most {
		return nil, sandbox.AsError(policies.LimitNesting.Exceeded(most))
	}
	if err := j.run.countNested(len(tasks)); err != nil {
		return nil, err
	}
	outer := &j.run.options
	nested, err := j.run.engine.prepare(&Workflow{Tasks: tasks}, Options{
		Policy: j.Policy, Dir: j.Dir, RunID: j.RunID, Parallel: outer.Parallel,
		KeepOutputs: true, OnEvent: j.adopt, Record: outer.Record, Cache: outer.Cache, AdjustCall: outer.AdjustCall,
	})
	if err != nil {
		return nil, err
	}
	nested.parent, nested.depth, nested.state = j, j.run.depth+1, state
	return nested.complete(ctx)
}

// countNested holds the nested tasks of a whole run to the limit, since graphs that nest multiply them.
func (r *run) countNested(more int) error {
	for r.parent != nil {
		r = r.parent.run
	}
	return checkTaskCount(int(r.nestedTasks.Add(int64(more))), r.options.Policy)
}

// adopt passes on the progress of a nested run.
func (j *Job) adopt(event Event) {
	switch event.Type {
	case TaskLogged:
		j.Log(event.Log)
	case TaskWarned:
		j.Warn(event.Text)
	case LambdaFinished:
		j.called(event.Lambda)
	case TaskWrote, TaskPhase:
		j.emit(event)
	default: // the starts and ends of its tasks are the step's own affair
	}
}
