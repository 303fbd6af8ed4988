package suite

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/cmd/sluice/internal/textdiff"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
	"github.com/sluice-run/sluice/sandbox/userfile"
)

// A Status is the verdict on a case.
type Status string

// The statuses, as they are printed.
const (
	Passed  Status = "ok"
	Updated Status = "wrote"
	Failed  Status = "FAIL"
	Invalid Status = "ERROR" // it could not be run or judged
)

// An Outcome is how a case's subject ended.
type Outcome struct {
	sandbox.Result
	Error *sandbox.Error
}

// A Verdict is a case, judged.
type Verdict struct {
	Case   Case
	Status Status
	Outcome
	// Reason says in a line why it did not simply pass, and Details in full.
	Reason, Details string
}

// judge holds an outcome against what the case expects. With update, it rewrites
// an expectation that differs, but never turns a success into a failure or back.
func judge(c Case, outcome Outcome, policy policies.Policy, update bool) (Verdict, error) {
	verdict := Verdict{Case: c, Status: Failed, Outcome: outcome}
	path := cmp.Or(c.Want, c.Fails)
	var expected []byte
	if path != "" {
		var err error
		if expected, err = userfile.Read(path, policy, policies.LimitOutput); err != nil {
			return verdict, err
		}
	}
	failure, actual := outcome.Error, outcome.Output
	switch {
	case c.Fails == "" && failure != nil:
		verdict.Reason = "it failed"
		return verdict, nil
	case c.Fails != "" && failure == nil:
		verdict.Reason = "it succeeded, and " + c.Fails + " expects a failure"
		return verdict, nil
	case c.Fails != "":
		want := strings.TrimSpace(userfile.Text(expected))
		matches, err := failsAs(failure, want)
		if err != nil && !update {
			return verdict, fmt.Errorf("%s: %w", c.Fails, err)
		} else if matches {
			verdict.Status = Passed
			return verdict, nil
		}
		actual = string(failure.Kind) + " " + failure.Summary() + "\n"
		verdict.Reason, verdict.Details = "it failed in another way", textdiff.Unified(path, "failure", want+"\n", actual)
	case c.Want == "" && !update:
		verdict.Status, verdict.Reason = Passed, "it succeeds; --update would keep its output"
		return verdict, nil
	case c.Want == "":
		path = c.Name + wantSuffix
	default:
		want := userfile.Text(expected)
		if !strings.Contains(actual, "\r") {
			want = strings.ReplaceAll(want, "\r\n", "\n") // as git and PowerShell write it on Windows
		}
		if !strings.HasSuffix(actual, "\n") {
			want = strings.TrimSuffix(want, "\n") // which editors add, and "sluice exec" too
		}
		if want == actual || string(expected) == actual {
			verdict.Status = Passed
			return verdict, nil
		}
		verdict.Reason, verdict.Details = "the output differs", textdiff.Unified(path, "output", want, actual)
		if slices.Equal(strings.Fields(want), strings.Fields(actual)) {
			verdict.Reason += " only in its spaces or line ends"
		}
	}
	if !update {
		return verdict, nil
	}
	verdict.Status, verdict.Reason = Updated, path
	return verdict, replace(path, actual)
}

// failsAs reports whether a failure is the one that "KIND[|KIND] [TEXT]" describes.
func failsAs(failure *sandbox.Error, want string) (bool, error) {
	known := []runtimes.Kind{
		runtimes.KindSyntax, runtimes.KindException, runtimes.KindDenied, runtimes.KindTimeout, runtimes.KindMemory,
		runtimes.KindLimit, runtimes.KindCommand, runtimes.KindAgent, runtimes.KindInternal,
	}
	end := strings.IndexAny(want+" ", " \t\r\n")
	kinds := strings.Split(want[:end], "|")
	for _, kind := range kinds {
		if !slices.Contains(known, runtimes.Kind(kind)) {
			return false, fmt.Errorf("%.40q is no kind of failure: begin the file with one of %v, or let --update write it", kind, known)
		}
	}
	return slices.Contains(kinds, string(failure.Kind)) && strings.Contains(failure.Message, strings.TrimSpace(want[end:])), nil
}

// replace writes a file whole or not at all, and never through a link.
func replace(path, text string) error {
	draft := filepath.Join(filepath.Dir(path), ".sluice-"+rand.Text())
	err := create(draft, text)
	if err == nil {
		if err = os.Rename(draft, path); err != nil {
			_ = os.Remove(draft) // the rename's error is the one to tell
		}
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// create writes a file that must not exist yet, and leaves none if it fails.
func create(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
