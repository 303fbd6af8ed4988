// Package lambda is the step that runs one script on the results of a task's dependencies.
package lambda

import (
	"context"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// Kind is the step's key in the registry.
const Kind = "lambda"

// A Spec is the [engine.Task.Spec] of a lambda task.
type Spec struct {
	// Script is nil for a task that passes through: its output is its inputs'
	// outputs that are not empty, with a Markdown rule between them.
	Script *sandbox.Script `json:"script,omitempty"`
	// Timeout can shorten the policy's time. Unlike [engine.Task.Timeout], it
	// does not count the wait for a worker.
	Timeout time.Duration `json:"timeout,omitempty"`
}

// Step runs lambda tasks.
type Step struct{}

// Run runs the task's script.
func (Step) Run(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
	spec, err := engine.SpecOf[Spec](job.Task)
	if err != nil {
		return engine.Outcome{}, err
	}
	if spec.Script == nil {
		return passThrough(job)
	}
	output, err := job.Lambda(ctx, engine.LambdaCall{Script: *spec.Script, Tasks: engine.Upstream(job.Inputs), Timeout: spec.Timeout})
	return engine.Outcome{Output: output}, err
}

// Scripts returns the task's script, if it has one.
func (Step) Scripts(task *engine.Task) ([]sandbox.Script, error) {
	spec, err := engine.SpecOf[Spec](task)
	if err != nil || spec.Script == nil {
		return nil, err
	}
	return []sandbox.Script{*spec.Script}, nil
}

func passThrough(job *engine.Job) (engine.Outcome, error) {
	const rule = "\n\n---\n\n"
	var outputs []string
	size := int64(-len(rule))
	for i := range job.Inputs {
		if output := job.Inputs[i].Output; output != "" {
			outputs = append(outputs, output)
			size += int64(len(rule) + len(output))
		}
	}
	// Without the limit, forty diamonds in a row would double a text until memory ran out.
	if most := job.Policy.Max(policies.LimitOutput); size > most {
		return engine.Outcome{}, policies.LimitOutput.Exceeded(most)
	}
	return engine.Outcome{Output: strings.Join(outputs, rule)}, nil
}
