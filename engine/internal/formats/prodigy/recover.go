package prodigy

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/vars"
	"github.com/sluice-run/sluice/sandbox"
)

// retry tries the step as often as its retry allows.
func (t *turn) retry(ctx context.Context) try {
	for tries := 1; ; tries++ {
		last := t.attempt(ctx)
		if last.err == nil || tries >= t.Retry.Attempts || ctx.Err() != nil {
			return last
		}
		pause := t.Retry.delay(tries)
		t.job.Phase("retry", map[string]any{"attempt": tries + 1, "delayMs": pause.Milliseconds(), "error": last.err.Error()})
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return failed(ctx.Err())
		}
	}
}

// delay returns the pause after so many tries.
func (r retry) delay(tries int) time.Duration {
	factor := 1.0
	switch r.Backoff {
	case "exponential":
		factor = math.Pow(2, float64(min(tries-1, 64)))
	case "linear":
		factor = float64(tries)
	}
	return time.Duration(min(factor*float64(r.InitialDelay), float64(r.MaxDelay)))
}

// mend runs on_failure, and the step again where that is its form.
func (t *turn) mend(ctx context.Context, last try) try {
	for round := 0; last.err != nil && t.OnFailure != nil && round < max(t.Rounds, 1) && ctx.Err() == nil; round++ {
		if err := t.handle(ctx, t.OnFailure, last); ctx.Err() != nil {
			last.err = ctx.Err()
			break
		} else if err != nil {
			t.job.Warn(fmt.Sprintf("task %q: %v", t.owner(), invalid("on_failure", err)))
		}
		if t.Rounds > 0 {
			last = t.retry(ctx)
		}
	}
	return last
}

// follow runs the handlers for how the step ended.
func (t *turn) follow(ctx context.Context, last try) try {
	run := func(key string, steps []step) {
		if len(steps) > 0 && !last.skipped {
			if err := t.handle(ctx, steps, last); err != nil {
				last.err = invalid(key, err)
				t.summarise(last, last.stdout)
			}
		}
	}
	run("on_exit_code", t.OnExitCode[last.exitCode])
	if last.err == nil {
		run("on_success", t.OnSuccess)
	}
	return last
}

// handle runs a handler's steps. Their captures stay, and the step remains the latest that ran.
func (t *turn) handle(ctx context.Context, steps []step, last try) error {
	output := last.stdout
	if last.err != nil {
		output = strings.Trim(last.stdout+"\n"+last.stderr, "\n")
	}
	t.summarise(last, output)
	defer t.summarise(last, last.stdout)
	result, err := t.runList(ctx, steps)
	t.count(result.Tokens)
	if result.State != nil {
		after, readErr := readScope(result.State)
		maps.Copy(t.Captures, after.Captures)
		maps.Copy(t.Steps, after.Steps)
		err = cmp.Or(err, readErr)
	}
	return err
}

func (t *turn) count(tokens engine.Tokens) {
	t.tokens.Input += tokens.Input
	t.tokens.Output += tokens.Output
}

// runList runs steps as part of this task, and returns the last that ran.
func (f *frame) runList(ctx context.Context, steps []step) (engine.Outcome, error) {
	inner := f.scope
	inner.Owner = f.owner()
	tasks := chain(f.settings, f.phase, steps)
	result, err := f.job.Nested(ctx, tasks, vars.Encode(inner))
	if result == nil {
		return engine.Outcome{}, err
	}
	outcome := engine.Outcome{Tokens: result.Tokens}
	for i, task := range result.Tasks {
		if task.Status != engine.Skipped && task.State != nil {
			outcome.Output, outcome.State = task.Output, task.State
		}
		switch {
		case task.Error == nil || ctx.Err() != nil:
		case steps[i].Tolerated:
			f.logTolerated(&task)
		default:
			err = task.Error
		}
	}
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	}
	return outcome, err
}

// logTolerated tells of a failure in a nested graph, which the run does not list.
func (f *frame) logTolerated(task *engine.TaskResult) {
	f.job.Log(sandbox.Log{Level: "warn", Text: fmt.Sprintf("%s failed, which is tolerated: %s", task.ID, task.Error.Message)})
}
