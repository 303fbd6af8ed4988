package runtimes

import (
	"errors"
	"fmt"
	"strings"
)

// A Kind is the class of a failure.
type Kind string

// The kinds of an [Error].
const (
	KindSyntax    Kind = "syntax"    // a script or a file does not parse, or is invalid
	KindException Kind = "exception" // the lambda threw
	KindDenied    Kind = "denied"    // the policy refused, and the lambda did not catch it
	KindTimeout   Kind = "timeout"
	KindMemory    Kind = "memory"
	KindLimit     Kind = "limit"   // any other stated limit
	KindCommand   Kind = "command" // a shell step
	KindAgent     Kind = "agent"
	KindInternal  Kind = "internal" // sluice, or the machine under it
)

// An Error is a failure as data, the same for every language and file format.
type Error struct {
	Kind Kind `json:"kind"`
	// Message says what happened. It is complete by itself: where there is a
	// Hint, it ends in it.
	Message string `json:"message"`
	// Hint says what to do about it.
	Hint string `json:"hint,omitempty"`
	// Code is the system's name for a failed request, such as "ENOENT".
	Code string `json:"code,omitempty"`

	// File, Line and Column give the place in the source as written. Lines and
	// columns count from 1, columns in characters, and 0 is unknown.
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	// Excerpt is the text of that line.
	Excerpt string `json:"excerpt,omitempty"`
}

const hintSeparator = "; "

// Errorf returns an Error with a formatted message.
func Errorf(kind Kind, format string, args ...any) *Error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// AsError returns the *Error in err's chain, or else err as one of KindInternal.
// It returns nil for nil.
func AsError(err error) *Error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return &Error{Kind: KindInternal, Message: err.Error()}
}

// WithHint adds the fix to e, and returns e.
func (e *Error) WithHint(format string, args ...any) *Error {
	e.Message = e.Summary()
	e.Hint = fmt.Sprintf(format, args...)
	e.Message += hintSeparator + e.Hint
	return e
}

// Summary returns the message without the hint.
func (e *Error) Summary() string {
	if e.Hint == "" {
		return e.Message
	}
	return strings.TrimSuffix(e.Message, hintSeparator+e.Hint)
}

// Place returns "file:line:column", or as much of it as is known.
func (e *Error) Place() string {
	switch {
	case e.Line == 0:
		return e.File
	case e.File == "":
		return fmt.Sprintf("line %d", e.Line)
	case e.Column == 0:
		return fmt.Sprintf("%s:%d", e.File, e.Line)
	}
	return fmt.Sprintf("%s:%d:%d", e.File, e.Line, e.Column)
}

func (e *Error) Error() string {
	if place := e.Place(); place != "" {
		return place + ": " + e.Message
	}
	return e.Message
}
