// Package command is the step that runs a program. No wall confines it, so it
// needs a policy with Shell. A step of one's own can run programs with [Run].
//
// A program gets a session of its own, and a timeout or a cancellation ends all
// the processes in its group. One that has left the group, as a daemon does, is
// out of reach. If the host is killed, only the program itself is ended, on Linux.
package command

import (
	"context"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
)

// Kind is the step's key in the registry.
const Kind = "command"

// A Spec is the [engine.Task.Spec] of a command task.
type Spec struct {
	// Args is the program, found on PATH, and its arguments. No shell is involved.
	Args []string `json:"args"`
	// Dir is its working directory, from the job's.
	Dir string `json:"dir,omitempty"`
	// Env holds NAME=VALUE entries to add to the user's environment.
	Env   []string `json:"env,omitempty"`
	Stdin string   `json:"stdin,omitempty"`
	// Timeout ends the program and all that it started. Zero is no bound.
	Timeout time.Duration `json:"timeout,omitempty"`
	// Stream passes its output to [engine.Job.Stream] as it comes, in whole lines.
	Stream bool `json:"stream,omitempty"`
}

// Step runs command tasks. The output is the program's standard output, and
// any exit code but 0 is a failure.
type Step struct{}

// Run runs the task's program.
func (Step) Run(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
	spec, err := engine.SpecOf[Spec](job.Task)
	if err != nil {
		return engine.Outcome{}, err
	}
	result, err := Run(ctx, job, spec)
	if err == nil {
		err = result.Err()
	}
	return engine.Outcome{Output: result.Stdout}, err
}

// Veto keeps a run from starting under a policy without Shell.
func (Step) Veto(_ *engine.Task, policy policies.Policy) error { return policy.CheckShell() }
