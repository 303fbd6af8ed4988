package document

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sluice-run/sluice/policies"
)

// A jsonParser reads JSON in one pass. The standard decoder knows no places,
// and the YAML parser is many times slower and takes what is not JSON.
type jsonParser struct {
	doc      *Document
	text     string
	at       int
	line     int32
	margin   int // at - margin is the number of characters so far on this line
	maxDepth int64
	// stack holds the finished values of the lists and mappings that are still open.
	stack []Node
}

func parseJSON(d *Document) *Node {
	p := jsonParser{doc: d, text: d.Text, line: 1, maxDepth: d.Policy.Max(policies.LimitNesting)}
	if !p.value(0) {
		return nil
	}
	if p.peek(); p.at < len(p.text) {
		p.expected("the end of the file")
		return nil
	}
	return &p.stack[0]
}

// peek skips white space and returns the next byte, or 0 at the end.
func (p *jsonParser) peek() byte {
	for ; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; c {
		case '\n':
			p.line++
			p.margin = p.at + 1
		case ' ', '\t', '\r':
		default:
			return c
		}
	}
	return 0
}

func (p *jsonParser) here(kind Kind) Node {
	return Node{Kind: kind, Line: p.line, Column: int32(p.at - p.margin + 1)}
}

func (p *jsonParser) fail(at Node, message string) bool {
	p.doc.Errorf(&at, "invalid JSON: %s", message)
	return false
}

func (p *jsonParser) expected(what string) bool {
	found := "the end of the file"
	if next, size := utf8.DecodeRuneInString(p.text[p.at:]); size > 0 {
		found = strconv.QuoteRune(next)
	}
	at, rest := p.here(Null), p.text[p.at:]
	report := p.doc.Errorf(&at, "invalid JSON: expected %s, found %s", what, found)
	switch afterComma := strings.HasSuffix(strings.TrimSpace(p.text[:p.at]), ","); {
	case afterComma && (strings.HasPrefix(rest, "]") || strings.HasPrefix(rest, "}")):
		report.Hint("drop the comma before it")
	case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*") || strings.HasPrefix(rest, "#"):
		report.Hint("JSON has no comments")
	case strings.HasPrefix(rest, "```"):
		report.Hint(dropTheFence)
	}
	return false
}

// value pushes the next value on the stack, or records why there is none.
func (p *jsonParser) value(depth int64) bool {
	if len(p.stack)+1 >= cap(p.stack) { // append alone would grow a long stack in many small steps
		p.stack = slices.Grow(p.stack, len(p.stack))
	}
	switch p.peek() {
	case '"':
		return p.string()
	case '[':
		return p.collection(List, ']', depth+1)
	case '{':
		return p.collection(Mapping, '}', depth+1)
	}
	end := p.at
	for end < len(p.text) && strings.IndexByte(",]}: \t\r\n", p.text[end]) < 0 {
		end++
	}
	node, word := p.here(Null), p.text[p.at:end]
	switch {
	case word == "null":
	case word == "true" || word == "false":
		node.Kind, node.Text = Bool, word
	case isJSONNumber(word):
		node.Kind, node.Text = Number, word
	default:
		return p.expected("a value")
	}
	p.at, p.stack = end, append(p.stack, node)
	return true
}

func isJSONNumber(word string) bool {
	return word != "" && (word[0] == '-' || '0' <= word[0] && word[0] <= '9') && json.Valid([]byte(word))
}

func (p *jsonParser) collection(kind Kind, closer byte, depth int64) bool {
	node, first := p.here(kind), len(p.stack)
	at, entry := node, 1
	if kind == Mapping {
		entry = 2 // a key counts as a value
	}
	if depth > p.maxDepth {
		p.doc.Exceeded(&at, policies.LimitNesting)
		return false
	}
	p.at++
	for more := p.peek() != closer; more; {
		if !p.doc.Spend(&at, entry, 0) || kind == Mapping && !p.key() || !p.value(depth) {
			return false
		}
		if more = p.peek() == ','; more {
			p.at++
		} else if p.peek() != closer {
			return p.expected("',' or '" + string(closer) + "'")
		}
	}
	p.at++
	node.children = slices.Clone(p.stack[first:])
	if kind == Mapping {
		p.doc.checkKeys(node.children)
	}
	p.stack = append(p.stack[:first], node)
	return true
}

func (p *jsonParser) key() bool {
	if p.peek() != '"' {
		return p.expected("a key in double quotes")
	}
	if !p.string() {
		return false
	}
	if p.peek() != ':' {
		return p.expected("':'")
	}
	p.at++
	return true
}

func (p *jsonParser) string() bool {
	node, start, escaped := p.here(String), p.at, false
	for p.at++; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case c == '"':
			p.at++
			node.Text = p.text[start+1 : p.at-1]
			if escaped {
				node.Text = unescape(p.text[start:p.at])
			}
			p.stack = append(p.stack, node)
			return true
		case c == '\\':
			if escaped = true; !isEscape(p.text[p.at+1:]) {
				return p.fail(p.here(Null), `unknown escape; write a backslash as \\`)
			}
			p.at++
		case c < ' ':
			return p.fail(p.here(Null), "a text cannot hold "+strconv.QuoteRune(rune(c))+" unescaped")
		case !utf8.RuneStart(c):
			p.margin++
		}
	}
	return p.fail(node, "this text has no closing quote")
}

func isEscape(rest string) bool {
	if len(rest) >= 5 && rest[0] == 'u' {
		_, err := strconv.ParseUint(rest[1:5], 16, 16)
		return err == nil
	}
	return rest != "" && strings.IndexByte(`"\/bfnrt`, rest[0]) >= 0
}

func unescape(quoted string) (text string) {
	_ = json.Unmarshal([]byte(quoted), &text) // the scan has checked each escape
	return text
}
