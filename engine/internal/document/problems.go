package document

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/engine/internal/suggest"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

const (
	// maxFindings is how many problems of a file are listed, and how many warnings.
	maxFindings = 1000
	// maxExcerpt is the longest line worth quoting. A minified file is one line.
	maxExcerpt = 500
	// maxCompared bounds the names that a file's suggestions are sought among, in all.
	maxCompared = 1 << 20
)

const dropTheFence = "remove the lines of ``` that Markdown puts around it"

// findings are a file's problems, or its warnings.
type findings struct {
	listed   []*sandbox.Error
	unlisted int
	compared int
}

// A Report is a problem or a warning that has been recorded. It is empty for one that is only counted.
type Report struct {
	err *sandbox.Error
	in  *findings
}

func (d *Document) record(in *findings, at *Node, format string, args ...any) Report {
	if d.budget.exceeded {
		return Report{}
	}
	if len(in.listed) >= maxFindings {
		in.unlisted++
		return Report{}
	}
	err, place := runtimes.Errorf(sandbox.KindSyntax, format, args...), d.Place(at)
	err.File, err.Line, err.Column = place.File, place.Line, place.Column
	in.listed = append(in.listed, err)
	return Report{err, in}
}

// Errorf records a problem that makes the file invalid.
func (d *Document) Errorf(at *Node, format string, args ...any) Report {
	return d.record(&d.problems, at, format, args...)
}

// Warnf records something odd that leaves the file valid.
func (d *Document) Warnf(at *Node, format string, args ...any) Report {
	return d.record(&d.warnings, at, format, args...)
}

// Hint adds what to do about it, in place of any earlier hint.
func (r Report) Hint(format string, args ...any) Report {
	if r.err != nil {
		_ = r.err.WithHint(format, args...)
	}
	return r
}

// Suggest hints at the known name that was meant, if one is near.
func (r Report) Suggest(given string, known []string) {
	if r.err == nil || r.in.compared > maxCompared {
		return
	}
	r.in.compared += len(known)
	if nearest, ok := suggest.Nearest(given, known); ok {
		r.Hint("did you mean %q?", nearest)
	}
}

// Offer is Suggest for a few choices, which it lists if none is near.
func (r Report) Offer(given string, choices []string) {
	r.Hint("use one of %s", strings.Join(choices, ", ")).Suggest(given, choices)
}

// Add records the problems that err joins, which have their places already.
func (d *Document) Add(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			d.Add(each)
		}
	} else if err != nil && len(d.problems.listed) < maxFindings {
		d.problems.listed = append(d.problems.listed, runtimes.AsError(err))
	} else if err != nil {
		d.problems.unlisted++
	}
}

// Valid reports whether no problem has been found so far.
func (d *Document) Valid() bool { return len(d.problems.listed) == 0 }

// Err joins the problems, in the order of the file.
func (d *Document) Err() error {
	var all []error
	for _, problem := range d.list(&d.problems, "problems") {
		all = append(all, problem)
	}
	return errors.Join(all...)
}

// Warnings returns the warnings, in the order of the file.
func (d *Document) Warnings() []*sandbox.Error { return d.list(&d.warnings, "warnings") }

// list sorts the findings, and gives each its line of the text.
func (d *Document) list(in *findings, what string) []*sandbox.Error {
	slices.SortStableFunc(in.listed, func(a, b *sandbox.Error) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	number, line, rest := 0, "", d.Text
	for _, found := range in.listed {
		if found.File != d.Name {
			continue
		}
		for ; number < found.Line; number++ {
			line, rest, _ = strings.Cut(rest, "\n")
		}
		if len(line) <= maxExcerpt {
			found.Excerpt = strings.TrimSuffix(line, "\r")
		}
	}
	if in.unlisted == 0 {
		return in.listed
	}
	more := runtimes.Errorf(sandbox.KindSyntax, "%d more %s are not listed", in.unlisted, what)
	more.File = d.Name
	return append(slices.Clip(in.listed), more)
}
