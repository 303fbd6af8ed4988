// Package http is the step that makes one HTTP request, under the same network
// policy as a lambda's fetch.
package http

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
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
	for i, header := range spec.Headers {
		if spec.Headers[i][1], err = ExpandEnv(ctx, job, header[1], nil); err != nil {
			return engine.Outcome{}, err
		}
	}
	response, err := Do(ctx, job, spec)
	if err == nil {
		err = response.Err()
	}
	return engine.Outcome{Output: response.Body}, err
}

var envReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{([A-Za-z_]\w*)\}`) })

// ExpandEnv replaces each ${NAME} in a header's text with the variable, if the
// job's policy grants it. A secret gives its placeholder, which [Do] fills in.
//
// The text around the references goes through rest, unless that is nil. So a
// caller can fill in values of its own, and neither sort is expanded as the other.
func ExpandEnv(ctx context.Context, job *engine.Job, text string, rest func(string) (string, error)) (string, error) {
	var expanded strings.Builder
	names := envReference().FindAllStringSubmatch(text, -1)
	for i, piece := range envReference().Split(text, -1) {
		var value string
		var err error
		if rest != nil {
			piece, err = rest(piece)
		}
		if err == nil && i < len(names) {
			value, err = readEnv(ctx, job, names[i][1])
		}
		if err != nil {
			return "", err
		}
		expanded.WriteString(piece + value)
	}
	return expanded.String(), nil
}

func readEnv(ctx context.Context, job *engine.Job, name string) (string, error) {
	if err := job.Policy.CheckEnv(name); err != nil {
		return "", err
	}
	reply, err := job.Do(ctx, job.Policy, job.Dir, runtimes.Request{Op: runtimes.OpEnv, Name: name})
	if err == nil && !reply.Found {
		err = runtimes.Errorf(sandbox.KindException, "The environment variable %s is not set", name)
	}
	return string(reply.Data), err
}
