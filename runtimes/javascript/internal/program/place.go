package program

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja/file"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/typescript"
)

// A Place is a point in a source as written. The zero Place is in generated code.
type Place struct {
	Line, Column int // from 1, the column in characters
	Excerpt      string
}

// Fill sets err's line, column and excerpt.
func (p Place) Fill(err *runtimes.Error) {
	err.Line, err.Column, err.Excerpt = p.Line, p.Column, p.Excerpt
}

// Around returns the running code's line, split at a position that goja reports.
func (p *Program) Around(at file.Position) (before, after string) {
	line := p.codeLines().line(at.Line - 1) // less the header
	split := min(max(at.Column-1, 0), len(line))
	return line[:split], line[split:]
}

// Locate traces a position that goja reports back to the source.
func (p *Program) Locate(at file.Position) Place {
	before, after := p.Around(at)
	if before == "" && after == "" {
		return Place{}
	}
	if strings.HasPrefix(after, "(") {
		// goja places a call at its parenthesis, and V8 at the name before that.
		before = strings.TrimRightFunc(before, IsNamePart)
	}
	if p.transformed == nil {
		return Place{at.Line - 1, utf8.RuneCountInString(before) + 1, p.textLines().line(at.Line - 1)}
	}
	line, units := p.transformed.Origin(at.Line-1, len(utf16.Encode([]rune(before))))
	if line == 0 {
		return Place{}
	}
	place := Place{line, 1, p.textLines().line(line)}
	for _, c := range place.Excerpt {
		if units -= utf16.RuneLen(c); units < 0 {
			break
		}
		place.Column++
	}
	return place
}

// IsNamePart reports whether c can be part of an identifier.
func IsNamePart(c rune) bool {
	return c == '_' || c == '$' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' || c >= utf8.RuneSelf
}

func (p *Program) codeLines() *lines { return p.code.of(p.Code) }
func (p *Program) textLines() *lines { return p.text.of(p.Text) }

// lines indexes a text on first use.
type lines struct {
	text   string
	starts []int
}

func (l *lines) of(text string) *lines {
	if l.starts == nil || l.text != text {
		l.text, l.starts = text, typescript.LineStarts(text)
	}
	return l
}

// line returns line n, counted from 1, or nothing if there is none.
func (l *lines) line(n int) string {
	if n < 1 || n > len(l.starts) {
		return ""
	}
	end := len(l.text)
	if n < len(l.starts) {
		end = l.starts[n]
	}
	return strings.TrimRight(l.text[l.starts[n-1]:end], "\r\n\u2028\u2029")
}
