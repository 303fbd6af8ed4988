package weburl

import (
	"encoding/hex"
	"strings"
)

// What each part of a URL encodes, besides controls and all that is not ASCII.
const (
	fragmentSet = " \"<>`"
	querySet    = ` "#<>`
	pathSet     = querySet + "?`{}"
	userinfoSet = pathSet + `/:;=@[\]^|`
)

const (
	decimalDigits = "0123456789"
	upperHex      = "0123456789ABCDEF"
)

func percentEncode(text, set string) string {
	var encoded strings.Builder
	copied := 0
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || !isLetter(c) && strings.IndexByte(set, c) >= 0 {
			encoded.WriteString(text[copied:i])
			encoded.Write([]byte{'%', upperHex[c>>4], upperHex[c&0xf]})
			copied = i + 1
		}
	}
	if copied == 0 {
		return text
	}
	return encoded.String() + text[copied:]
}

// PercentDecode returns the bytes that text stands for. A "%" that starts no escape stands for itself.
func PercentDecode(text string) []byte {
	data := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+2 < len(text) {
			if longer, err := hex.AppendDecode(data, []byte(text[i+1:i+3])); err == nil {
				data = longer
				i += 2
				continue
			}
		}
		data = append(data, text[i])
	}
	return data
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isDrive(segment string) bool {
	return len(segment) == 2 && isLetter(segment[0]) && (segment[1] == ':' || segment[1] == '|')
}

func firstSegment(path string) string {
	segment, _ := cutBefore(strings.TrimPrefix(path, "/"), "/")
	return segment
}

// countDots returns 1 for the segment "." and 2 for "..", however spelled, and otherwise 0.
func countDots(segment string) int {
	if len(segment) > len("%2e%2e") {
		return 0
	}
	if plain := string(PercentDecode(segment)); plain == "." || plain == ".." {
		return len(plain)
	}
	return 0
}

func withoutLineBreaks(text string) string {
	for _, c := range [...]string{"\t", "\n", "\r"} {
		text = strings.ReplaceAll(text, c, "")
	}
	return text
}

// cutBefore splits text in front of the first of the marks.
func cutBefore(text, marks string) (before, rest string) {
	if i := strings.IndexAny(text, marks); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

// cutScheme returns the scheme in lower case, or "" if text starts with none.
func cutScheme(text string) (scheme, rest string) {
	for i := range len(text) {
		switch c := text[i]; {
		case c == ':' && i > 0:
			return strings.ToLower(text[:i]), text[i+1:]
		case !isLetter(c) && (i == 0 || strings.IndexByte(decimalDigits+"+-.", c) < 0):
			return "", text
		}
	}
	return "", text
}

// cutPort splits at the first colon outside brackets.
func cutPort(text string) (host, port string, found bool) {
	bracketed := false
	for i := range len(text) {
		switch c := text[i]; {
		case c == '[' || c == ']':
			bracketed = c == '['
		case c == ':' && !bracketed:
			return text[:i], text[i+1:], true
		}
	}
	return text, "", false
}

func leadingDigits(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, decimalDigits))]
}
