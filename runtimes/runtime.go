// Package runtimes is the vocabulary that the languages and the sandbox share.
//
// A [Runtime] runs one [Call] inside a worker process. It has no authority of
// its own: whatever the guest wants from the world is a [Request] to its
// [Host], and whatever goes wrong is an [Error].
//
// Programs that embed sluice use package sandbox, which runs these runtimes
// behind its walls. Of this package they need only [Request], to act for a step,
// and [Errorf].
package runtimes

import (
	"context"
	"time"
)

// Base is embedded in every [Runtime] and [Host]. Both may gain methods, and Base
// will then supply them to the types that were written before.
type Base struct{}

func (Base) embedsBase() {} //nolint:unused // the interfaces ask for it, and nothing calls it

// Prepare does nothing.
func (Base) Prepare() {}

// A Runtime runs lambdas of one or more languages, one call at a time. It may
// keep compiled code between calls, and nothing that a guest can observe.
type Runtime interface {
	// Run returns the lambda's output, or an *Error. It stops the guest when ctx ends.
	Run(ctx context.Context, call *Call, host Host) (string, error)
	// Check parses a script without running it, and returns the code that would run.
	Check(script Script) (string, error)
	// Prepare readies the next call. It is for a worker that is idle, and may be left uncalled.
	Prepare()

	embedsBase()
}

// A Call is one invocation of a lambda, as its runtime sees it.
type Call struct {
	Script Script `json:"script"`
	// Input is the LambdaInput as JSON. Each task's workerOutput and
	// transformerOutput is a number there, so that long texts are never
	// escaped: an index into Texts or, past its end, for an [OpText] request.
	Input []byte   `json:"-"`
	Texts []string `json:"-"`
	// Dir is the working directory, against which the host resolves relative paths.
	Dir string `json:"dir"`
	// Zone is the value for TZ, or empty for the system's own zone. In a Go
	// worker, time.Local already follows it.
	Zone string `json:"zone,omitempty"`
	// Funcs names the embedder's functions, which the guest finds under the global "host".
	Funcs  []string `json:"funcs,omitempty"`
	Limits Limits   `json:"limits"`
}

// Limits are the bounds that only a runtime can hold. The host holds all others.
type Limits struct {
	// Memory is in bytes. The host enforces it; a runtime uses it to refuse an
	// impossible allocation early.
	Memory int64 `json:"memory"`
	// Output is in bytes. The host enforces it; a runtime whose guest writes its
	// output bit by bit uses it to stop early (--max-output).
	Output int64 `json:"output"`
	// OpenFiles bounds the handles that a guest holds at once (--max-open-files).
	OpenFiles int64 `json:"openFiles"`
	// Decompressed bounds the bytes that one stream inflates to (--max-decompressed).
	Decompressed int64 `json:"decompressed"`
	// Nesting bounds the depth of JSON (--max-nesting).
	Nesting int64 `json:"nesting"`
}

// A Host is a guest's only way to the world. It is safe for concurrent use.
type Host interface {
	// Do carries out a request, if the policy allows it. Its error is an *Error,
	// or that of ctx.
	Do(ctx context.Context, request Request) (Reply, error)
	// Log adds one entry to the call's logs.
	Log(level Level, text string)
	// Now reads the recorded clock, which counts microseconds and never goes back.
	Now() time.Time
	// Random fills p from the recorded source, which is fit for cryptography.
	Random(p []byte)
	// Note reports a use that the host cannot see for itself.
	Note(use Use)

	embedsBase()
}

// A Use is a set of things that make a call's result depend on more than its
// script, its input and the replies that it was given.
type Use uint8

// The members of a Use.
const (
	UsedClock       Use = 1 << iota // the recorded clock, or a timer
	UsedRandom                      // the recorded randomness
	UsedExecutionID                 // meta.executionId
	UsedDuration                    // a task's duration
	UsedUnrecorded                  // a clock or randomness that is not recorded
)

// A Level is the console method that made a log entry.
type Level string

// The levels of a [Log].
const (
	LevelLog   Level = "log"
	LevelError Level = "error"
	LevelWarn  Level = "warn"
	LevelInfo  Level = "info"
	LevelDebug Level = "debug"
)

// A Log is one entry that a lambda printed.
type Log struct {
	Level Level  `json:"level"`
	Text  string `json:"text"`
}

// String returns the entry behind its level's prefix, such as "[Lambda Warn] ".
func (l Log) String() string {
	switch l.Level {
	case LevelError:
		return "[Lambda Error] " + l.Text
	case LevelWarn:
		return "[Lambda Warn] " + l.Text
	case LevelInfo:
		return "[Lambda Info] " + l.Text
	case LevelDebug:
		return "[Lambda Debug] " + l.Text
	default:
		return "[Lambda] " + l.Text
	}
}
