// Package handover is how sluice talks to sluice-temporal, which holds the
// libraries that would slow down every start of sluice itself.
//
// The [Settings] go in a variable. A scheduler process then reads a [Request]
// from its standard input, and writes a [Message] a line until the run has ended.
package handover

import (
	"errors"
	"runtime/debug"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// Variable holds the Settings as JSON. Unlike an argument, it is hidden from other users.
const Variable = "SLUICE_HANDOVER"

// A Role is what sluice-temporal is started for.
type Role string

// The roles.
const (
	Work     Role = "work"
	Schedule Role = "schedule"
	Check    Role = "check" // connect, and do no more
)

// Settings are all that the flags of sluice say.
type Settings struct {
	Version string
	Role    Role

	Address, Namespace, TaskQueue, Blobs string
	TLS                                  bool
	CA, Cert, Key, ServerName, APIKey    string

	// The fields below are a worker's.

	Policy               policies.Policy
	Python               string
	CacheDir, PrivateDir string
	UnconfinedPython     bool
	Parallel             int
	Drain                time.Duration
}

// Version returns that of the running program: release, if the linker set it.
func Version(release string) string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

// A Request is a workflow and what can be written down of its options. After
// it comes an [Answer] to each question. The end of the input cancels the run.
type Request struct {
	Workflow                   *engine.Workflow
	Policy                     policies.Policy
	WorkerRights               bool
	Dir, RunID                 string
	Parallel                   int
	Pins                       map[string]string
	Record, KeepOutputs, Reuse bool
	Deadline                   time.Time
}

// A Message has one of Event, Question, Notice and End.
type Message struct {
	// Task is the id of the task of an event or a question.
	Task string `json:",omitempty"`
	// Event comes without its Task and its Workflow, which sluice has.
	Event    *engine.Event `json:",omitempty"`
	Question *Question     `json:",omitempty"`
	Notice   string        `json:",omitempty"`
	End      *End          `json:",omitempty"`
}

// A Question asks what Options.Reuse says of a task. It gives the job's inputs, without their logs and groups.
type Question struct{ Inputs, After []engine.TaskResult }

// An Answer has the earlier result, if there is one.
type Answer struct{ Reused *engine.TaskResult }

// An End is the last message. The result, if the run started, was in its last event.
type End struct {
	// Problems say why the run did not start. One without a Kind is a plain error.
	Problems []*sandbox.Error
}

// Refusal returns the end of a run that err kept from starting.
func Refusal(err error) *End {
	end := new(End)
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			end.Problems = append(end.Problems, Refusal(each).Problems...)
		}
	} else if problem, ok := errors.AsType[*sandbox.Error](err); ok {
		end.Problems = append(end.Problems, problem)
	} else {
		end.Problems = append(end.Problems, &sandbox.Error{Message: err.Error()})
	}
	return end
}

// Err undoes [Refusal].
func (e *End) Err() error {
	errs := make([]error, len(e.Problems))
	for i, problem := range e.Problems {
		if errs[i] = problem; problem.Kind == "" {
			errs[i] = errors.New(problem.Message)
		}
	}
	return errors.Join(errs...)
}
