package json

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/plain"
)

// Inside this package text is WTF-8: UTF-8 that may also spell a surrogate, in
// the three bytes that its number would take.

// encode returns a string as WTF-8.
func encode(s goja.String) string {
	text := plain.Text(s)
	// goja turns a lone surrogate into U+FFFD, so without that there was none.
	if !strings.Contains(text, "\ufffd") {
		return text
	}
	out := make([]byte, 0, len(text))
	for i, n := 0, s.Length(); i < n; i++ {
		c := rune(s.CharAt(i))
		if utf16.IsSurrogate(c) && i+1 < n {
			if pair := utf16.DecodeRune(c, rune(s.CharAt(i+1))); pair != utf8.RuneError {
				c = pair
				i++
			}
		}
		out = appendRune(out, c)
	}
	return string(out)
}

func appendRune(text []byte, c rune) []byte {
	if utf16.IsSurrogate(c) {
		return append(text, 0xed, 0x80|byte(c>>6&0x3f), 0x80|byte(c&0x3f))
	}
	return utf8.AppendRune(text, c)
}

// surrogateAt returns the surrogate that text starts with, or 0.
func surrogateAt(text string) uint16 {
	if len(text) < 3 || text[0] != 0xed || text[1] < 0xa0 {
		return 0
	}
	return 0xd000 | uint16(text[1]&0x3f)<<6 | uint16(text[2]&0x3f)
}

// units returns WTF-8 as UTF-16.
func units(text string) []uint16 {
	out := make([]uint16, 0, len(text))
	for text != "" {
		if unit := surrogateAt(text); unit != 0 {
			out, text = append(out, unit), text[3:]
			continue
		}
		c, size := utf8.DecodeRuneInString(text)
		out, text = utf16.AppendRune(out, c), text[size:]
	}
	return out
}
