// Package expr is the language of Prodigy's "when" and "filter".
package expr

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
	"sync"

	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/vars"
)

// maxLength bounds an expression, and so the depth of the recursion and the size of its patterns.
const maxLength = 32 << 10

// An Expr is a parsed expression.
type Expr struct {
	operator string // empty for a leaf
	operands []*Expr
	leaf     func(vars.Lookup) vars.Value
	pattern  func() (*regexp.Regexp, error) // of "matches", where it is a literal
	constant bool
}

type parser struct {
	rest string
	err  error
}

// Parse reads an expression.
func Parse(text string) (*Expr, error) {
	if len(text) > maxLength {
		return nil, fmt.Errorf("an expression may be at most %d KiB long", maxLength>>10)
	}
	p := &parser{rest: text}
	e := p.or()
	if p.skipSpace(); p.rest != "" {
		p.expected("an operator")
	}
	return e, p.err
}

// fail records the first error, and drops the rest so that every loop ends.
func (p *parser) fail(err error) *Expr {
	if p.err == nil {
		p.err = err
	}
	p.rest = ""
	return &Expr{}
}

func (p *parser) expected(what string) *Expr {
	if p.rest == "" {
		return p.fail(fmt.Errorf("expected %s at the end", what))
	}
	return p.fail(fmt.Errorf("expected %s at %.30q", what, p.rest))
}

func (p *parser) skipSpace() { p.rest = strings.TrimLeft(p.rest, " \t\r\n") }

// take consumes one of the symbols or whole words, and returns it.
func (p *parser) take(tokens ...string) string {
	p.skipSpace()
	word := p.rest[:vars.PathLength(p.rest)]
	for _, token := range tokens {
		if strings.EqualFold(word, token) || word == "" && strings.HasPrefix(p.rest, token) {
			p.rest = p.rest[len(token):]
			return token
		}
	}
	return ""
}

func (p *parser) need(token string) {
	if p.take(token) == "" {
		p.expected(fmt.Sprintf("%q", token))
	}
}

func (p *parser) or() *Expr {
	e := p.and()
	for p.take("||", "or") != "" {
		e = p.apply("||", e, p.and())
	}
	return e
}

func (p *parser) and() *Expr {
	e := p.comparison()
	for p.take("&&", "and") != "" {
		e = p.apply("&&", e, p.comparison())
	}
	return e
}

func (p *parser) comparison() *Expr {
	e := p.operand()
	if operator := p.take("==", "=", "!=", "<=", ">=", "<", ">", "in", "contains", "matches"); operator != "" {
		return p.apply(operator, e, p.operand())
	}
	return e
}

func (p *parser) apply(operator string, operands ...*Expr) *Expr {
	e := &Expr{operator: operator, operands: operands}
	if operator == "matches" && operands[1].constant {
		// Compiled only when it is needed: its program can be thousands of times its size.
		text := vars.Text(operands[1].leaf(nil))
		if _, err := syntax.Parse(text, syntax.Perl); err != nil {
			return p.fail(err)
		}
		e.pattern = sync.OnceValues(func() (*regexp.Regexp, error) { return regexp.Compile(text) })
	}
	return e
}

func (p *parser) operand() *Expr {
	p.skipSpace()
	if ref, ok := vars.ReferenceAt(p.rest); ok {
		p.rest = p.rest[len(ref.Source):]
		return &Expr{leaf: func(lookup vars.Lookup) vars.Value {
			value, _ := ref.Value(lookup) // what is missing is null
			return value
		}}
	}
	switch token := p.take("!", "(", "${", "[", `"`, "'"); token {
	case "!":
		return p.apply("!", p.operand())
	case "(":
		defer p.need(")")
		return p.or()
	case "${":
		defer p.need("}")
		return p.or()
	case "[":
		return p.apply("[]", p.list("]")...)
	case `"`, "'":
		return p.quoted(token[0])
	}
	if length := vars.PathLength(p.rest); length > 0 {
		return p.name(length)
	}
	digits := p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, "0123456789+-.eE"))]
	number, ok := vars.Number(vars.Of(digits))
	if !ok {
		return p.expected("a value")
	}
	p.rest = p.rest[len(digits):]
	if exact, err := vars.Parse(digits); err == nil {
		return literal(exact)
	}
	return literal(vars.Of(number))
}

func literal(value vars.Value) *Expr {
	return &Expr{constant: true, leaf: func(vars.Lookup) vars.Value { return value }}
}

func (p *parser) list(end string) (entries []*Expr) {
	for p.err == nil && p.take(end) == "" {
		if entries = append(entries, p.or()); p.take(",") == "" {
			p.need(end)
			break
		}
	}
	return entries
}

func (p *parser) name(length int) *Expr {
	name := p.rest[:length]
	p.rest = p.rest[length:]
	if value, err := vars.Parse(name); err == nil { // true, false or null
		return literal(value)
	}
	if p.take("(") == "" {
		path, _ := vars.ParsePath(name)
		return &Expr{leaf: func(lookup vars.Lookup) vars.Value { return lookup(path) }}
	}
	switch arguments := p.list(")"); {
	case name != "contains" && name != "starts_with" && name != "ends_with" && name != "matches":
		return p.fail(fmt.Errorf("there is no function %s, only contains, starts_with, ends_with and matches", name))
	case len(arguments) != 2:
		return p.fail(fmt.Errorf("%s takes two arguments", name))
	default:
		return p.apply(name, arguments...)
	}
}

// quoted reads the rest of a string. A backslash escapes only the quote and
// itself, so that a regular expression needs no more of them than usual.
func (p *parser) quoted(quote byte) *Expr {
	var text []byte
	for i := 0; i < len(p.rest); i++ {
		switch c := p.rest[i]; {
		case c == quote:
			p.rest = p.rest[i+1:]
			return template(string(text))
		case c == '\\' && i+1 < len(p.rest) && (p.rest[i+1] == quote || p.rest[i+1] == '\\'):
			i++
		}
		text = append(text, p.rest[i])
	}
	return p.fail(errors.New("a quote is not closed"))
}

// template is a string, in which a reference is text and a missing one is empty.
func template(text string) *Expr {
	if !strings.Contains(text, "${") {
		return literal(vars.Of(text))
	}
	return &Expr{leaf: func(lookup vars.Lookup) vars.Value {
		expanded, _ := vars.Expand(text, lookup)
		return vars.Of(expanded)
	}}
}
