package pforge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// A stageSpec is the spec of the task for one of a pipeline's steps.
type stageSpec struct {
	stage
	// Shell and Digest are those of its tool's reach.
	Shell  bool   `json:"shell,omitempty"`
	Digest string `json:"digest"`
	// Optional and Timeout are the pipeline's.
	Optional []string      `json:"optional,omitempty"`
	Timeout  time.Duration `json:"timeout,omitempty"`
}

// A progress is the state that each step of a pipeline leaves. It holds no time,
// so a step that ends as it did before leaves the same bytes.
type progress struct {
	Variables *object `json:"variables"`
	// Latest is the last step that succeeded, as a lambda sees it.
	Latest *sandbox.TaskResult `json:"latest,omitempty"`
	// Error is that of the step itself. The pipeline's value quotes it, so one
	// that differs must show as a change.
	Error string `json:"error,omitempty"`
	// TimedOutAt is the id of the step in which the pipeline's time ran out.
	TimedOutAt string `json:"timedOutAt,omitempty"`
}

func progressOf(job *engine.Job) (*progress, error) {
	var p progress
	if err := json.Unmarshal(job.State(), &p); err != nil {
		return nil, fmt.Errorf("reading the pipeline's variables: %w", err)
	}
	return &p, nil
}

// stageStep runs one step of a pipeline.
type stageStep struct{}

func (stageStep) Veto(task *engine.Task, policy policies.Policy) error {
	spec, err := engine.SpecOf[stageSpec](task)
	if err != nil || !spec.Shell {
		return err
	}
	return policy.CheckShell()
}

func (stageStep) Run(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
	return advance(job, func(spec stageSpec, c call) (string, error) {
		if spec.Timeout == 0 {
			return spec.run(ctx, job, c)
		}
		bounded, cancel := context.WithDeadline(ctx, job.RunStartedAt.Add(spec.Timeout))
		defer cancel()
		output, err := spec.run(bounded, job, c)
		if err != nil && bounded.Err() != nil && ctx.Err() == nil {
			c.within.TimedOutAt = job.Task.ID
			return "", runtimes.Errorf(sandbox.KindTimeout, "Pipeline timed out after %v", spec.Timeout)
		}
		return output, err
	})
}

// Pin stands in for the call alone: the condition still decides, and the variable is still set.
func (stageStep) Pin(job *engine.Job, output string) (engine.Outcome, error) {
	return advance(job, func(stageSpec, call) (string, error) { return output, nil })
}

func (s stageSpec) run(ctx context.Context, job *engine.Job, c call) (string, error) {
	input, err := newScope(c.within.Variables, s.Optional, job.Policy).value(s.Input)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return "", err
	}
	if c.Arguments, err = c.Tool.accept(input); err != nil {
		return "", err
	}
	return c.run(ctx, job)
}

// advance takes a pipeline one step on, with the output that produce gives for the step's call.
func advance(job *engine.Job, produce func(stageSpec, call) (string, error)) (outcome engine.Outcome, err error) {
	spec, specErr := engine.SpecOf[stageSpec](job.Task)
	first, startErr := engine.SpecOf[start](job.Inputs[0].Task)
	state, stateErr := progressOf(job)
	if err := errors.Join(specErr, startErr, stateErr); err != nil {
		return outcome, err
	}
	called := first.Tools[spec.Tool]
	state.Error = ""
	if outcome.Skipped = state.TimedOutAt != "" || !state.Variables.holds(spec.Condition); !outcome.Skipped {
		outcome.Output, err = produce(spec, call{Tool: called, within: state, tools: first.Tools})
	}
	switch {
	case outcome.Skipped:
	case err != nil:
		state.Error = err.Error()
	case called.skips(outcome.Output):
		outcome = engine.Outcome{Skipped: true}
	default:
		state.store(job.Task.ID, called, spec.OutputVar, outcome.Output)
	}
	if outcome.State, stateErr = json.Marshal(state); stateErr != nil {
		return engine.Outcome{State: job.State()}, failure("The value of %s cannot be stored: %v", called.Name, stateErr)
	}
	return outcome, err
}

func (p *progress) store(id string, called *tool, variable, output string) {
	if variable != "" {
		p.Variables.set(variable, valueOf(output))
	}
	p.Latest = &sandbox.TaskResult{
		TaskID: id, TaskTitle: called.Name, TaskType: "transformer", Status: string(engine.Success),
		TransformerOutput: &output, LambdaName: cmp.Or(called.Handler, called.Name),
	}
}
