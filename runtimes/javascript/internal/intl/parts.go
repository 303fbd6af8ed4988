package intl

import (
	"strings"

	"github.com/dop251/goja"
)

const literal = "literal"

// A part is a piece of formatted text, as formatToParts gives it.
type part struct {
	kind, text string
	// unit is set in relative times, and source in ranges.
	unit, source string
}

type parts []part

// add appends text, joining it to a literal before it if it is one too.
func (p parts) add(kind, text string) parts {
	if text == "" {
		return p
	}
	if last := len(p) - 1; kind == literal && last >= 0 && p[last].kind == literal {
		p[last].text += text
		return p
	}
	return append(p, part{kind: kind, text: text})
}

func (p parts) concat(more parts) parts {
	for _, next := range more {
		if next.kind == literal {
			p = p.add(literal, next.text)
		} else {
			p = append(p, next)
		}
	}
	return p
}

// addWord appends text as a kind, but for the spaces around it.
func (p parts) addWord(kind, text string) parts {
	word := strings.TrimSpace(text)
	before, after, _ := strings.Cut(text, word)
	return p.add(literal, before).add(kind, word).add(literal, after)
}

func (p parts) String() string {
	var text strings.Builder
	for _, part := range p {
		text.WriteString(part.text)
	}
	return text.String()
}

// fill puts arguments in the places {0} and {1} of a pattern, whose own words
// become parts of the given kind.
func fill(pattern, kind string, args ...parts) parts {
	var out parts
	for {
		before, rest, found := strings.Cut(pattern, "{")
		out = out.addWord(kind, before)
		if !found {
			return out
		}
		out = out.concat(args[rest[0]-'0'])
		pattern = rest[len("0}"):]
	}
}

// fillText is fill for two plain strings.
func fillText(pattern, first, second string) string {
	return fill(pattern, literal, parts{{text: first}}, parts{{text: second}}).String()
}

func (e *env) partsValue(p parts) goja.Value {
	items := make([]any, len(p))
	for i, part := range p {
		items[i] = e.record("type", part.kind, "value", e.VM.ToValue(part.text), "unit", part.unit, "source", part.source)
	}
	return e.VM.NewArray(items...)
}

// asText and asParts make the methods format and formatToParts of a formatter.
func (e *env) asText(format func(goja.FunctionCall) parts) func(goja.FunctionCall) goja.Value {
	return func(call goja.FunctionCall) goja.Value { return e.VM.ToValue(format(call).String()) }
}

func (e *env) asParts(format func(goja.FunctionCall) parts) func(goja.FunctionCall) goja.Value {
	return func(call goja.FunctionCall) goja.Value { return e.partsValue(format(call)) }
}
