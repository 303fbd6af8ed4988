// Package document is what the formats share: a tree of JSON or YAML values
// that know their places, and readers that collect every problem in it.
package document

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// maxExcerpt is the longest line worth quoting. A minified file is one line.
const maxExcerpt = 500

// A Source is a workflow's text, and what its reader was told.
type Source struct {
	Text string
	// Name is what problems call the file.
	Name string
	// Dir is the absolute folder where its paths start.
	Dir string
	// Policy gives the limits.
	Policy policies.Policy
	// Confined lets the workflow name only files that Policy may read.
	Confined bool

	// Prompt, Tool and Vars are the arguments of the run, for formats that take them.
	Prompt string
	Tool   string
	Vars   map[string]string
	// ClaudeSkipPermissions starts the claude program with its permission prompts off.
	ClaudeSkipPermissions bool
	// Check asks for the whole file, with no such arguments, and for a warning
	// of each Go handler that Steps lacks.
	Check bool
	Steps map[string]engine.Step
}

// A Document is a parsed source, and what has been found wrong with it so far.
type Document struct {
	Source
	// Root is nil if the text does not parse.
	Root *Node
	// Files lists what ReadFile was asked for.
	Files []string

	problems []*sandbox.Error
	warnings []*sandbox.Error
	lines    []string
	unknown  map[[2]string]bool
	scripts  map[scriptKey]*sandbox.Script
}

// Parse reads a source as JSON or as YAML, by its name or else its first character.
func Parse(source Source) *Document {
	d := &Document{Source: source, unknown: map[[2]string]bool{}, scripts: map[scriptKey]*sandbox.Script{}}
	start := strings.TrimLeft(d.Text, " \t\r\n")
	extension := strings.ToLower(filepath.Ext(d.Name))
	switch {
	case start == "":
		d.Errorf(nil, "the file is empty")
	case extension == ".yaml" || extension == ".yml" || start[0] != '{' && start[0] != '[' && extension != ".json":
		d.Root = parseYAML(d)
	default:
		d.Root = parseJSON(d)
	}
	return d
}

// Place returns where a node stands.
func (d *Document) Place(at *Node) engine.Place {
	if at == nil {
		return engine.Place{File: d.Name}
	}
	return engine.Place{File: d.Name, Line: int(at.Line), Column: int(at.Column)}
}

func (d *Document) newError(at *Node, format string, args ...any) *sandbox.Error {
	err, place := runtimes.Errorf(sandbox.KindSyntax, format, args...), d.Place(at)
	err.File, err.Line, err.Column = place.File, place.Line, place.Column
	return err
}

// A Report is a problem or a warning that has been recorded.
type Report struct{ err *sandbox.Error }

// Hint adds what to do about it.
func (r Report) Hint(format string, args ...any) { _ = r.err.WithHint(format, args...) }

// Errorf records a problem that makes the file invalid.
func (d *Document) Errorf(at *Node, format string, args ...any) Report {
	problem := d.newError(at, format, args...)
	d.problems = append(d.problems, problem)
	return Report{problem}
}

// Warnf records something odd that leaves the file valid.
func (d *Document) Warnf(at *Node, format string, args ...any) Report {
	warning := d.newError(at, format, args...)
	d.warnings = append(d.warnings, warning)
	return Report{warning}
}

// Exceeded records that the file goes past a limit of the policy.
func (d *Document) Exceeded(at *Node, limit policies.Limit) {
	refusal := limit.Exceeded(d.Policy.Max(limit))
	report := d.Errorf(at, "%s", refusal.Reason)
	report.Hint("%s", refusal.Fix)
	report.err.Kind = sandbox.KindLimit
}

// Add records the problems that err joins, which have their places already.
func (d *Document) Add(err error) {
	for _, problem := range split(err) {
		d.problems = append(d.problems, runtimes.AsError(problem))
	}
}

func split(err error) []error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return joined.Unwrap()
	} else if err != nil {
		return []error{err}
	}
	return nil
}

// Err joins the problems, in the order of the file.
func (d *Document) Err() error {
	all := make([]error, len(d.problems))
	for i, problem := range d.quoted(d.problems) {
		all[i] = problem
	}
	return errors.Join(all...)
}

// Warnings returns the warnings, in the order of the file.
func (d *Document) Warnings() []*sandbox.Error { return d.quoted(d.warnings) }

// quoted sorts a list of problems, and gives each its line of the text.
func (d *Document) quoted(list []*sandbox.Error) []*sandbox.Error {
	slices.SortStableFunc(list, func(a, b *sandbox.Error) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	for _, problem := range list {
		if d.lines == nil {
			d.lines = strings.Split(d.Text, "\n")
		}
		if n := problem.Line - 1; problem.File == d.Name && n >= 0 && n < len(d.lines) && len(d.lines[n]) <= maxExcerpt {
			problem.Excerpt = strings.TrimSuffix(d.lines[n], "\r")
		}
	}
	return list
}

// checkKeys reports each key that stands twice among a mapping's children.
func (d *Document) checkKeys(children []Node) {
	const fewKeys = 24 // up to which comparing them all is quicker than a map
	var seen map[string]bool
	if len(children) > 2*fewKeys {
		seen = make(map[string]bool, len(children)/2)
	}
	for i := 0; i < len(children); i += 2 {
		key := &children[i]
		twice := seen[key.Text]
		if seen != nil {
			seen[key.Text] = true
		}
		for j := 0; seen == nil && j < i && !twice; j += 2 {
			twice = children[j].Text == key.Text
		}
		if twice {
			d.Errorf(key, "duplicate key %q", key.Text)
		}
	}
}
