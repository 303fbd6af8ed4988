package document

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/sluice-run/sluice/policies"
)

// report records why the parser stopped.
func (c *yamlConverter) report(err error) {
	d := c.doc
	syntax, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		d.Errorf(nil, "invalid YAML: %v", err)
		return
	}
	at := &Node{Line: int32(syntax.Mark.Line), Column: int32(syntax.Mark.Column)}
	if syntax.Stage == yaml.ReaderStage {
		at = placeIn(c.text, syntax.Mark.Index)
	}
	if c.failed {
		d.Exceeded(at, policies.LimitNesting)
		return
	}
	message := syntax.Message
	if start := syntax.ContextMark; start.Line > 0 && start.Line != syntax.Mark.Line {
		message += fmt.Sprintf(", %s that starts on line %d", syntax.ContextMsg, start.Line)
	}
	report := d.Errorf(at, "invalid YAML: %s", message)
	if strings.Contains(syntax.ContextMsg, " tag") {
		report.Hint(quoteIt)
	} else {
		explain(report, syntax.Message, d.Text, at)
	}
}

// explain hints at the cause of a syntax error. One that is hard to see, on its line or the one before, comes first.
func explain(report Report, message, text string, at *Node) {
	number, found := int32(0), false
	for line := range strings.Lines(text) {
		if number++; number < at.Line-1 {
			continue
		}
		switch {
		case number > at.Line:
			return
		case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
			report.Hint("indent with spaces, not tabs")
		case strings.HasPrefix(line, "```"):
			report.Hint(dropTheFence)
		case strings.Contains(line, "\u00a0"):
			report.Hint("line %d has a no-break space, which YAML does not take for a space", number)
		default:
			if number == at.Line && !found {
				explainSlip(report, message, line, at.Column)
			}
			continue
		}
		found = true
	}
}

// explainSlip hints at the usual slips of a command or a prompt that was written as if YAML had no syntax.
func explainSlip(report Report, message, line string, column int32) {
	rest := line
	for ; column > 1 && rest != ""; column-- {
		_, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
	}
	before := line[:len(line)-len(rest)]
	_, value, inValue := strings.Cut(before, ": ")
	value = strings.TrimSpace(value)
	switch {
	case rest == "":
	case strings.Contains(message, "escape character"):
		report.Hint(`between double quotes a backslash starts an escape: write \\, or use single quotes`)
	case strings.Contains(message, "mapping values") && inValue:
		report.Hint(`put a text that holds ": " in quotes, all of it`)
	case strings.Contains(message, "mapping values"):
		report.Hint("check this line's indentation, and that the line before has its colon")
	case strings.Contains(message, "cannot start any token"), strings.Contains(message, "unknown anchor") && !startsWithWord(rest[1:]):
		report.Hint("put a text that starts with %q in quotes", rest[:1])
	case strings.HasSuffix(before, "$") && rest[0] == '{':
		report.Hint("between brackets or braces, put a text that holds ${…} in quotes")
	case strings.HasPrefix(message, "did not find expected") && value != "" && strings.ContainsAny(value[:1], `"'[{`):
		report.Hint("if this is one text that starts with %s, put all of it in quotes", value[:1])
	}
}

func startsWithWord(text string) bool { return text != "" && inWord(text[0]) }
