// Package shell gives values to a bash script so that they stay text.
//
// No value is ever part of the script. Each reference becomes the quoted use of
// a shell variable, and the variables are set from standard input, where no
// limit on arguments applies. The script is parsed only to learn how each
// reference is quoted, and whether bash would evaluate the value in that place.
package shell

import (
	"fmt"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/vars"
)

// prelude has no newline, so that bash's messages count lines as the file does.
const prelude = `eval "$(</dev/stdin)"; exec </dev/null; `

// A Command is the argument for "bash -c", and the standard input that it needs.
type Command struct{ Script, Stdin string }

// A slot is one reference. Until its place is known, a marker stands for it.
type slot struct {
	vars.Reference
	variable string
	dollar   string // a "$" before it, which travels with the value
	placed   bool
}

func (s *slot) marker() string { return "${" + s.variable + "}" }

// use expands the variable, and fails where it is not set, as in a function exported to another bash.
func (s *slot) use() string { return "${" + s.variable + "?}" }

type binder struct {
	lookup  vars.Lookup
	prefix  string // of our variables, and found nowhere in the script
	slots   []*slot
	source  string   // the script with markers
	edits   []string // old and new texts, by turns
	splices []splice
	stdin   strings.Builder
}

// Bind returns the command that runs a script with the values of its references.
func Bind(script string, lookup vars.Lookup) (Command, error) {
	b := &binder{lookup: lookup, prefix: "_sluice"}
	for strings.Contains(script, b.prefix) {
		b.prefix += "_"
	}
	b.source = vars.Replace(script, b.mark)
	if len(b.slots) == 0 {
		return Command{Script: script}, nil
	}
	// Bash would read "$${price}" as its process id and a word in braces.
	for _, s := range b.slots {
		if before, _, _ := strings.Cut(b.source, s.marker()); endsInDollar(before) {
			s.dollar = "$"
			b.source = strings.Replace(b.source, "$"+s.marker(), s.marker(), 1)
		}
	}
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(b.source), "")
	if err != nil {
		return Command{}, fmt.Errorf("values cannot be placed safely in a command that does not parse: %w", err)
	}
	if err := b.placeAll(file); err != nil {
		return Command{}, err
	}
	for _, s := range b.slots {
		if !s.placed {
			return Command{}, s.refuse("stands where it cannot be kept as text")
		}
	}
	return Command{Script: prelude + b.script(), Stdin: b.stdin.String()}, nil
}

// mark takes every reference but those that are the shell's own.
func (b *binder) mark(ref vars.Reference) (string, bool) {
	if !strings.Contains(ref.Name, ".") && ref.Operator != "|default:" && !b.lookup(ref.Path[:1]).Exists() {
		return "", false
	}
	s := &slot{Reference: ref, variable: b.prefix + strconv.Itoa(len(b.slots))}
	b.slots = append(b.slots, s)
	return s.marker(), true
}

func endsInDollar(text string) bool {
	rest := strings.TrimRight(text, "$")
	dollars := len(text) - len(rest)
	if dollars > 0 && endsInEscape(rest) {
		dollars--
	}
	return dollars%2 == 1
}

func endsInEscape(text string) bool { return (len(text)-len(strings.TrimRight(text, `\`)))%2 == 1 }

// slotsIn returns the slots whose markers a text holds.
func (b *binder) slotsIn(text string) (found []*slot) {
	for _, after := range strings.Split(text, "${"+b.prefix)[1:] {
		digits, _, _ := strings.Cut(after, "}")
		if n, err := strconv.Atoi(digits); err == nil && n < len(b.slots) {
			found = append(found, b.slots[n])
		}
	}
	return found
}

func (s *slot) refuse(why string) error { return fmt.Errorf("%s %s", s.Source, why) }

// text returns a slot's value, if it is fit for its place.
func (b *binder) text(s *slot, needs demand) (string, error) {
	value, err := s.Value(b.lookup)
	if err != nil {
		return "", err
	}
	s.placed = true
	text := s.dollar + vars.Text(value)
	if why := needs.objection(text); why != "" {
		return "", s.refuse(why)
	}
	return text, nil
}

// assign sets a variable. It uses no backslash, which some locales read as half of a character.
func (b *binder) assign(variable, text string) {
	b.stdin.WriteString(variable + "='" + strings.ReplaceAll(text, "'", `'"'"'`) + "'\n")
}

// bind sets a slot's variable, and puts use in the place of its marker.
func (b *binder) bind(s *slot, needs demand, use string) error {
	text, err := b.text(s, needs)
	b.assign(s.variable, text)
	b.edits = append(b.edits, s.marker(), use)
	return err
}

// restore puts back a reference that bash will not expand.
func (b *binder) restore(s *slot) {
	s.placed = true
	b.edits = append(b.edits, s.marker(), s.dollar+strings.ReplaceAll(s.Source, "\n", " "))
}
