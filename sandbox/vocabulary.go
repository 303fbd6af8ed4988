package sandbox

import (
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/broker"
)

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

// AsError gives any error its kind. It returns the *Error in err's chain, a
// policy's refusal as [KindDenied] or [KindLimit], a passed deadline as
// [KindTimeout], anything else as [KindInternal], and nil for nil.
func AsError(err error) *Error { return broker.AsError(err) }
