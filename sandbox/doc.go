// Package sandbox runs one lambda at a time behind real walls, as many times
// and from as many goroutines as you like.
//
// A [Sandbox] keeps confined worker processes warm. [Sandbox.Run] lends one to a
// [Call]: a [Script], its [Input], and the policy that says what it may reach.
// The worker itself can open nothing; every file, fetch and variable is a
// request that the host judges by that policy. The zero policy grants nothing.
//
// Workers are the running binary, started again. Importing this package is all
// the set-up that it takes: its init function notices when the process was
// started as a worker, and then never returns, so main does not run.
//
// A lambda that throws, spins, hoards memory or takes its worker down fails
// alone, with an [*Error] that gives the kind of failure and its place.
package sandbox

import "github.com/sluice-run/sluice/runtimes"

// These come from package runtimes, so that most programs need not import it.
type (
	// A Script is a lambda's code and the place that it came from.
	Script = runtimes.Script
	// A Language is what a script is written in.
	Language = runtimes.Language
	// A Log is one entry that a lambda printed.
	Log = runtimes.Log
	// An Error is a failure as data: its kind, message, place and fix.
	Error = runtimes.Error
	// A Kind is the class of a failure.
	Kind = runtimes.Kind
)

// The languages.
const (
	JavaScript = runtimes.JavaScript
	TypeScript = runtimes.TypeScript
	Python     = runtimes.Python
	Wasm       = runtimes.Wasm
)

// The kinds of failure.
const (
	KindSyntax    = runtimes.KindSyntax
	KindException = runtimes.KindException
	KindDenied    = runtimes.KindDenied
	KindTimeout   = runtimes.KindTimeout
	KindMemory    = runtimes.KindMemory
	KindLimit     = runtimes.KindLimit
	KindCommand   = runtimes.KindCommand
	KindAgent     = runtimes.KindAgent
	KindInternal  = runtimes.KindInternal
)
