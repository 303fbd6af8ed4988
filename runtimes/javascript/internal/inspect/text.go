package inspect

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/dop251/goja"
	"golang.org/x/text/width"
)

// quote writes text as a literal, in the first kind of quotes that it lacks.
func quote(text goja.String) string {
	mark := quoteMark(text.String())
	var b strings.Builder
	b.WriteRune(mark)
	for i, n := 0, text.Length(); i < n; i++ {
		c := rune(text.CharAt(i))
		if utf16.IsSurrogate(c) && i+1 < n {
			if pair := utf16.DecodeRune(c, rune(text.CharAt(i+1))); pair != unicode.ReplacementChar {
				c = pair
				i++
			}
		}
		switch {
		case c == mark || c == '\\':
			b.WriteByte('\\')
			b.WriteRune(c)
		case c >= '\b' && c <= '\r' && c != '\v':
			b.WriteByte('\\')
			b.WriteByte("btnvfr"[c-'\b'])
		case unicode.IsControl(c):
			fmt.Fprintf(&b, `\x%02X`, c)
		case utf16.IsSurrogate(c):
			fmt.Fprintf(&b, `\u%x`, c)
		default:
			b.WriteRune(c)
		}
	}
	b.WriteRune(mark)
	return b.String()
}

func quoteMark(text string) rune {
	switch {
	case !strings.Contains(text, "'"):
		return '\''
	case !strings.Contains(text, `"`):
		return '"'
	case !strings.Contains(text, "`") && !strings.Contains(text, "${"):
		return '`'
	}
	return '\''
}

// isName reports whether a property's key is shown without quotes.
func isName(key string) bool {
	for i, c := range key {
		isLetter := c == '_' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
		if !isLetter && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return key != ""
}

// displayWidth counts the columns that text takes in a terminal.
func displayWidth(text string) int {
	total, inColor := 0, false
	for _, c := range text {
		switch {
		case inColor:
			inColor = c != 'm'
		case c == '\x1b':
			inColor = true
		case c >= ' ' && c <= '~' || c == '\u00ad':
			total++
		case unicode.In(c, unicode.Cc, unicode.Cf, unicode.Me, unicode.Mn):
		case isWide(c):
			total += 2
		default:
			total++
		}
	}
	return total
}

func isWide(c rune) bool {
	kind := width.LookupRune(c).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth || unicode.Is(unicode.Regional_Indicator, c)
}
