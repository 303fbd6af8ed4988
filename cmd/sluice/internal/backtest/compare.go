// Package backtest pairs the recorded calls of a workflow with its scripts of
// now, and says how a replay differs from the call.
package backtest

import (
	"context"
	"strings"

	"github.com/sluice-run/sluice/cmd/sluice/internal/textdiff"
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/sandbox"
)

// A Status is how a replay differs from the recorded call.
type Status string

// The statuses.
const (
	Same         Status = "same"
	Changed      Status = "changed" // it gives another output
	Broken       Status = "broken"  // it succeeded, and now fails
	Mended       Status = "mended"  // it failed, and now succeeds
	Failing      Status = "failing" // it failed, and still does
	Unreplayable Status = "unreplayable"
)

// A Finding is what one replay showed.
type Finding struct {
	RunID string `json:"runId"`
	Task  string `json:"task"`
	// Call counts the task's calls from 1.
	Call   int    `json:"call"`
	Status Status `json:"status"`
	// Output is given where it is new.
	Output   string         `json:"output,omitempty"`
	Error    *sandbox.Error `json:"error,omitempty"`
	Diff     string         `json:"diff,omitempty"`
	Reason   string         `json:"reason,omitempty"`
	Warnings []string       `json:"warnings,omitempty"`
}

// Cancelled reports whether a recorded call was stopped before it had a result.
func Cancelled(call *engine.LambdaResult) bool {
	return call.Error != nil && call.Error.Kind == sandbox.KindInternal && strings.Contains(call.Error.Message, context.Canceled.Error())
}

// Compare fills in the finding from how a call ended then, and how its replay did.
func (f *Finding) Compare(then *engine.LambdaResult, now sandbox.Result, failure *sandbox.Error) {
	f.Error, f.Warnings = failure, now.Warnings
	switch {
	case failure != nil && failure.Code == sandbox.CodeUnrecorded:
		f.Status, f.Reason, f.Error = Unreplayable, failure.Summary(), nil
	case failure != nil && then.Error != nil:
		f.Status = Failing
	case failure != nil:
		f.Status = Broken
	case then.Error != nil:
		f.Status, f.Output = Mended, now.Output
	case then.Output != now.Output:
		f.Status, f.Output, f.Diff = Changed, now.Output, textdiff.Unified("recorded", "now", then.Output, now.Output)
	default:
		f.Status = Same
	}
}
