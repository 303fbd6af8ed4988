package engine

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/sluice-run/sluice/sandbox"
)

// A LambdaCall is a lambda that a step wants run.
type LambdaCall struct {
	Script sandbox.Script
	// ID is meta.transformerId: the task's own unless given.
	ID string
	// Name is meta.lambdaName: the task's own unless given.
	Name string
	// Tasks is the lambda's input.tasks, as a rule from [Upstream].
	Tasks []sandbox.TaskResult
	// Extra holds more fields for its input.
	Extra map[string]any
	// Dir is its working directory: the job's unless given.
	Dir string
	// Timeout can shorten the policy's time, and like it starts when a worker takes the call.
	Timeout time.Duration
}

// Lambda runs a lambda under the job's policy, and adds its logs to the task's.
// It is the only way from a step to the sandbox.
func (j *Job) Lambda(ctx context.Context, call LambdaCall) (string, error) {
	if j.run.engine.Sandbox == nil {
		return "", errors.New("the engine has no Sandbox to run lambdas in")
	}
	policy := j.Policy
	if call.Timeout > 0 {
		policy.Timeout = min(call.Timeout, policy.MaxTime())
	}
	input := sandbox.Input{Tasks: call.Tasks, Extra: call.Extra, Meta: sandbox.Meta{
		TransformerID: cmp.Or(call.ID, j.Task.ID), LambdaName: cmp.Or(call.Name, j.Task.lambdaName()),
		DependencyCount: len(call.Tasks), ExecutionID: j.RunID,
	}}
	made := sandbox.Call{
		Script: call.Script, Input: input, Policy: policy, Dir: cmp.Or(call.Dir, j.Dir), OnLog: j.Log,
		Record: j.run.options.Record || j.run.options.Cache != nil,
	}
	if adjust := j.run.options.AdjustCall; adjust != nil {
		made = adjust(made)
	}
	result, err := j.recall(ctx, made)
	for _, warning := range result.Warnings {
		j.Warn(warning)
	}
	if failure, ok := errors.AsType[*sandbox.Error](err); ok && failure.Kind == sandbox.KindTimeout && failure.Hint != "" && made.Policy.MaxTime() < j.Policy.MaxTime() {
		_ = failure.WithHint("the workflow gives it that time") // and no flag gives it more
	}
	j.called(result)
	return result.Output, err
}

// A LambdaResult is how one call of a lambda ended.
type LambdaResult struct {
	sandbox.Result
	Error *sandbox.Error
	// Key is set if the result may stand in for later calls, under [Options.Cache].
	Key string
	// Cached says that it is such a result, and that the lambda was not run.
	Cached bool
}

// recall answers a call from the cache if that is sound, and otherwise runs it.
func (j *Job) recall(ctx context.Context, call sandbox.Call) (*LambdaResult, error) {
	box := j.run.engine.Sandbox
	var key string
	if cache := j.run.options.Cache; cache != nil {
		key, _ = box.CacheKey(call) // a call that has none will fail, and say why
		if earlier := cache(j.listed().Task, key); key != "" && earlier != nil && earlier.Record != nil &&
			earlier.Record.Cacheable() && len(box.Changed(ctx, earlier.Record)) == 0 {
			for _, log := range earlier.Logs {
				j.Log(log)
			}
			return &LambdaResult{Result: earlier.Result, Key: key, Cached: true}, nil
		}
	}
	result, err := box.Run(ctx, call)
	ended := &LambdaResult{Result: result}
	if err != nil {
		ended.Error = sandbox.AsError(err)
	} else if result.Record != nil && result.Record.Cacheable() {
		ended.Key = key
	}
	return ended, err
}

func (j *Job) called(result *LambdaResult) {
	if result.Cached {
		j.recalled.Store(true)
	} else {
		j.noteWork()
	}
	if result.Record != nil {
		j.emit(Event{Type: LambdaFinished, Lambda: result})
	}
}

// Upstream returns inputs as a lambda sees them, without those that did not run.
func Upstream(inputs []Input) []sandbox.TaskResult {
	tasks := make([]sandbox.TaskResult, 0, len(inputs))
	for i := range inputs {
		input := &inputs[i]
		if input.Status != Success && input.Status != Failure {
			continue
		}
		seen := sandbox.TaskResult{
			TaskID: input.ID, TaskTitle: cmp.Or(input.Task.Title, input.ID),
			Status: string(input.Status), Duration: input.DurationMs,
		}
		if input.Task.Agent {
			seen.TaskType, seen.WorkerOutput, seen.AgentRole, seen.QCResult = "agent", &input.Output, &input.Task.AgentRole, input.QC
		} else {
			seen.TaskType, seen.TransformerOutput, seen.LambdaName = "transformer", &input.Output, input.Task.lambdaName()
		}
		tasks = append(tasks, seen)
	}
	return tasks
}

func (t *Task) lambdaName() string { return cmp.Or(t.LambdaName, t.Title, t.ID) }
