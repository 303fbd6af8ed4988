package json

import "unicode/utf16"

// failAt throws a SyntaxError that ends in the position, counted in UTF-16 units.
func (p *parser) failAt(problem string) {
	p.needVM()
	p.r.Throw("SyntaxError", "", "%s at position %d", problem, len(units(p.text[:p.at])))
}

// failUnexpected throws the SyntaxError for a token that has no place where it is.
func (p *parser) failUnexpected() {
	p.needVM()
	switch c := p.peek(); {
	case p.at >= len(p.text):
		p.r.Throw("SyntaxError", "", "Unexpected end of JSON input")
	case c == '"':
		p.failAt("Unexpected string in JSON")
	case c == '-' || isDigit(c):
		p.failAt("Unexpected number in JSON")
	}
	switch p.text {
	case "undefined", "NaN", "Infinity", "[object Object]":
		p.r.Throw("SyntaxError", "", `"%s" is not valid JSON`, p.text)
	}

	// V8 quotes a short text whole, and of a long one what surrounds the token.
	const context = 10
	text, at := units(p.text), len(units(p.text[:p.at]))
	start, end, opening, closing := 0, len(text), `"`, `"`
	if len(text) > 2*context {
		if at >= context {
			start, opening = at-context, `..."`
		}
		if at < len(text)-context {
			end, closing = at+context, `"...`
		}
	}
	p.r.Throw("SyntaxError", "", "Unexpected token '%s', %s%s%s is not valid JSON",
		string(utf16.Decode(text[at:at+1])), opening, string(utf16.Decode(text[start:end])), closing)
}
