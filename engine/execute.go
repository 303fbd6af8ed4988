package engine

import (
	"context"
	"errors"
	"time"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// execute takes a task from its start to its result, through all its tries.
func (j *Job) execute(ctx context.Context) TaskResult {
	options := &j.run.options
	step := j.run.engine.Steps[j.Task.Step]
	start := time.Now()
	if output, ok := options.Pins[j.Task.ID]; ok {
		result := j.try(ctx, pinned(step, output))
		result.Pinned, result.StartedAt = true, start
		return result
	}
	if options.Reuse != nil {
		if result, ok := options.Reuse(j); ok && (result.Status == Success || result.Status == Skipped) {
			result.Cached = true
			return result
		}
	}
	var tokens Tokens
	for tries := 1; ; tries++ {
		result := j.try(ctx, step)
		tokens.add(result.Tokens)
		result.Tokens, result.Tries, result.StartedAt, result.DurationMs = tokens, tries, start, millisecondsSince(start)
		result.Cached = result.Status != Failure && j.recalled.Load() && !j.acted.Load() && !j.Task.Agent
		if result.Status != Failure || tries > j.Task.Retries || ctx.Err() != nil {
			return result
		}
		failed := result
		j.emit(Event{Type: TaskRetried, Result: &failed})
	}
}

func pinned(step Step, output string) Step {
	return StepFunc(func(_ context.Context, job *Job) (Outcome, error) {
		if pinner, ok := step.(Pinner); ok {
			return pinner.Pin(job, output)
		}
		return Outcome{Output: output}, nil
	})
}

func (j *Job) try(ctx context.Context, step Step) TaskResult {
	if limit := j.Task.Timeout; limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, timedOut("Task", limit))
		defer cancel()
	}
	outcome, err := j.callStep(ctx, step)
	result := TaskResult{ID: j.Task.ID, Status: Success, Outcome: outcome, Logs: j.takeLogs(), Rights: j.rights}
	switch {
	case err == nil && outcome.Skipped:
		result.Status = Skipped
	case err == nil:
	case isCancelled(ctx):
		result.Status = Cancelled
	case ctx.Err() != nil && errors.Is(err, context.DeadlineExceeded):
		result.Status, result.Error = Failure, deadlineError(ctx)
	default:
		result.Status, result.Error = Failure, sandbox.AsError(err)
	}
	return result
}

// callStep confines a panic to its task: on a goroutine of the run, no caller could catch it.
func (j *Job) callStep(ctx context.Context, step Step) (outcome Outcome, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = runtimes.Errorf(sandbox.KindInternal, "the %s step panicked: %v", j.Task.Step, cause)
		}
	}()
	return step.Run(ctx, j)
}
