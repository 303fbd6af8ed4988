// Package http is the step that makes one HTTP request, under the same network
// policy as a lambda's fetch. A step of one's own can make requests with [Do].
package http

import (
	"context"
	"slices"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/envheader"
)

// Kind is the step's key in the registry.
const Kind = "http"

// A Spec is the [engine.Task.Spec] of an HTTP task.
type Spec struct {
	// Method is GET unless given.
	Method string `json:"method,omitempty"`
	URL    string `json:"url"`
	// Headers holds names and values. In a task's, ${NAME} reads the environment.
	Headers [][2]string `json:"headers,omitempty"`
	Body    string      `json:"body,omitempty"`
	// Timeout bounds all attempts together. Zero is the policy's time for a lambda.
	Timeout time.Duration `json:"timeout,omitempty"`
	// Attempts is how often, in all, the request may be sent while it meets a
	// connection error, a 429 or a 5xx.
	Attempts int `json:"attempts,omitempty"`
	// Backoff is the wait before the second attempt, and doubles from there. A
	// longer Retry-After takes its place.
	Backoff time.Duration `json:"backoff,omitempty"`
}

// Step runs HTTP tasks. The output is the body of the response, and a status
// of 400 or more is a failure.
type Step struct{}

// Run makes the task's request.
func (Step) Run(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
	spec, err := engine.SpecOf[Spec](job.Task)
	if err != nil {
		return engine.Outcome{}, err
	}
	spec.Headers = slices.Clone(spec.Headers)
	for i, given := range spec.Headers {
		if spec.Headers[i][1], err = envheader.Expand(ctx, job, given[1], nil); err != nil {
			return engine.Outcome{}, err
		}
	}
	response, err := Do(ctx, job, spec)
	if err == nil {
		err = response.Err()
	}
	return engine.Outcome{Output: response.Body}, err
}
