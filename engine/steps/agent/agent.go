// Package agent is the step for tasks that a language model answers. It calls
// no model: such a task takes its output from a pin.
package agent

import (
	"context"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

// Kind is the step's key in the registry.
const Kind = "agent"

// A Spec is the [engine.Task.Spec] of an agent task.
type Spec struct {
	// Role is the system message.
	Role string `json:"role,omitempty"`
	// Prompt is the user message, before the outputs of the dependencies go in.
	Prompt string `json:"prompt,omitempty"`
	Model  string `json:"model,omitempty"`
	// QC, if set, has a second model review each answer.
	QC *QC `json:"qc,omitempty"`
}

// QC describes the review of an agent's answers.
type QC struct {
	Role     string   `json:"role"`
	Criteria []string `json:"criteria,omitempty"`
	// Attempts is the number of answers, in all, that may be reviewed.
	Attempts int `json:"attempts"`
}

// Step refuses agent tasks that are not pinned.
type Step struct{}

// Veto keeps the run from starting.
func (Step) Veto(task *engine.Task, _ policies.Policy) error {
	return runtimes.Errorf(runtimes.KindAgent, "an agent task needs its output pinned").
		WithHint("give it with --pin %s=FILE, or in --pins FILE.json", task.ID)
}

// Run fails as Veto does.
func (s Step) Run(_ context.Context, job *engine.Job) (engine.Outcome, error) {
	return engine.Outcome{}, s.Veto(job.Task, job.Policy)
}
