// Package shell gives values to a shell script so that they stay text.
//
// No value is ever part of the script. Each reference becomes the use of a shell
// variable. The script is parsed only to learn how each reference is quoted, and
// whether the shell would evaluate the value in that place.
package shell

import (
	"fmt"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxScript is the longest argument that Linux passes to a program. It also bounds the parser's recursion.
const maxScript = 128 << 10

// A Template is a script with references, in a format's own syntax.
type Template struct {
	Script string
	// Replace returns a script with what mark gives in the place of each reference.
	Replace func(script string, mark func(Reference) string) string
	// Split lets the shell split a value outside quotes into words, as it does its own variables.
	Split bool
}

// A Reference is a place for a value.
type Reference struct {
	// Source is how it is written.
	Source string
	// Value is not called where the shell expands nothing, as in a comment.
	Value func() (string, error)
}

// A Command is a script, and the variables that it needs, each as NAME=VALUE.
type Command struct {
	Script string
	Env    []string
}

// ThroughStdin returns a script for "bash -c" that sets the variables from its
// standard input, where no limit on arguments applies.
func (c Command) ThroughStdin() (script, stdin string) {
	if len(c.Env) == 0 {
		return c.Script, ""
	}
	var assignments strings.Builder
	for _, entry := range c.Env {
		// With no backslash, which some locales read as half of a character.
		name, value, _ := strings.Cut(entry, "=")
		assignments.WriteString(name + "='" + strings.ReplaceAll(value, "'", `'"'"'`) + "'\n")
	}
	// With no newline, so that bash's messages count lines as the file does.
	return `eval "$(</dev/stdin)"; exec </dev/null; ` + c.Script, assignments.String()
}

// A slot is one reference. Until its place is known, a marker stands for it.
type slot struct {
	Reference
	variable string
	dollar   string // a "$" before it, which travels with the value
	placed   bool
}

func (s *slot) marker() string { return "${" + s.variable + "}" }

// use expands the variable, and fails where it is not set, as in a function exported to another bash.
func (s *slot) use() string { return "${" + s.variable + "?}" }

type binder struct {
	split   bool
	prefix  string // of our variables, and found nowhere in the script
	slots   []*slot
	source  string   // the script with markers
	edits   []string // old and new texts, by turns
	splices []splice
	env     []string
}

// Bind returns the command that runs a script with the values of its references.
func (t Template) Bind() (Command, error) {
	if len(t.Script) > maxScript && strings.Contains(t.Script, "${") {
		return Command{}, fmt.Errorf("a command may be at most %d KiB long; put it in a file and run that", maxScript>>10)
	}
	b := &binder{split: t.Split, prefix: "_sluice"}
	for n := 0; strings.Contains(t.Script, b.prefix); n++ {
		b.prefix = "_sluice" + strconv.Itoa(n) + "_"
	}
	b.source = t.Replace(t.Script, b.mark)
	if len(b.slots) == 0 {
		return Command{Script: b.source}, nil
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
	return Command{Script: b.script(), Env: b.env}, nil
}

func (b *binder) mark(ref Reference) string {
	s := &slot{Reference: ref, variable: b.prefix + strconv.Itoa(len(b.slots))}
	b.slots = append(b.slots, s)
	return s.marker()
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
	value, err := s.Value()
	if err != nil {
		return "", err
	}
	s.placed = true
	text := s.dollar + value
	if why := needs.objection(text); why != "" {
		return "", s.refuse(why)
	}
	return text, nil
}

func (b *binder) assign(variable, text string) { b.env = append(b.env, variable+"="+text) }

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
