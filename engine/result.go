package engine

import (
	"time"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// A Status is how a task or a run ended.
type Status string

// The statuses. A run is never Skipped.
const (
	Success   Status = "success"
	Failure   Status = "failure"
	Skipped   Status = "skipped"
	Cancelled Status = "cancelled"
)

// A Result is how a run ended. As JSON, it is what "sluice run --json" prints.
type Result struct {
	RunID  string `json:"runId"`
	Status Status `json:"status"`
	Output string `json:"output"`
	// Error is that of the first task, as listed, whose failure the workflow does not tolerate.
	Error      *sandbox.Error `json:"error,omitempty"`
	StartedAt  time.Time      `json:"startedAt"`
	DurationMs float64        `json:"durationMs"`
	Tokens     Tokens         `json:"tokens,omitzero"`
	// Tasks lists the visible tasks in the workflow's order. Of what a step
	// tells the engine and other steps (State, Group, Overrule, RunError), only
	// events and the results of nested runs keep a copy.
	Tasks []TaskResult `json:"tasks"`
}

// A TaskResult is how a task ended.
type TaskResult struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	Outcome
	Error *sandbox.Error `json:"error,omitempty"`
	// Logs are those of the last try.
	Logs []sandbox.Log `json:"logs"`
	// Cached says that an earlier result stood in for running the task.
	Cached bool `json:"cached"`
	Pinned bool `json:"pinned,omitempty"`
	// Rights are those that the step used for itself. What its lambdas used is in their records.
	Rights policies.Policy `json:"rights,omitzero"`
	// Tries is zero for a task that did not run.
	Tries      int       `json:"tries,omitempty"`
	StartedAt  time.Time `json:"startedAt,omitzero"`
	DurationMs float64   `json:"durationMs"`
}

func millisecondsSince(start time.Time) float64 {
	return float64(time.Since(start).Microseconds()) / 1000
}
