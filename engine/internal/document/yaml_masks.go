package document

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// The parser reads characters as YAML 1.1 did. What it would refuse or misread in a
// text, and JSON allows there, is masked by a private character, so that places hold.
const (
	maskBase = 0x100000
	// maskedEscape stands for each backslash of a surrogate pair, as in \ud83d\ude00.
	maskedEscape = string(rune(maskBase + '\\'))
	pairLength   = 2 * len(maskedEscape+"ud83d")
)

// needsMask reports whether the parser takes a character for a line break (U+0085, U+2028,
// U+2029), or refuses one that pasted text and a terminal's colours bring along.
func needsMask(r rune) bool {
	return r == '\x1b' || 0x7f <= r && r <= 0x9f || r == '\u2028' || r == '\u2029'
}

func isMask(r rune) bool { return r == maskBase+'\\' || needsMask(r-maskBase) }

var escapes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\\(\\|u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2})`)
})

// mask returns a text as the parser is to read it, and whether its scalars need [unmask].
func mask(text string) (string, bool) {
	text = olderDirective(text)
	hasPairs := strings.Contains(text, `\ud`) || strings.Contains(text, `\uD`)
	if !hasPairs && !strings.ContainsFunc(text, needsMask) || strings.ContainsFunc(text, isMask) {
		return text, false
	}
	text = strings.Map(func(r rune) rune {
		if needsMask(r) {
			return maskBase + r
		}
		return r
	}, text)
	return escapes().ReplaceAllStringFunc(text, func(escape string) string {
		if escape == `\\` {
			return escape
		}
		return strings.ReplaceAll(escape, `\`, maskedEscape)
	}), true
}

// unmask restores a scalar. Only between double quotes does a backslash start an escape.
func unmask(value string, doubleQuoted bool) string {
	var plain strings.Builder
	for value != "" {
		r, size := utf8.DecodeRuneInString(value)
		var pair string
		switch {
		case doubleQuoted && strings.HasPrefix(value, maskedEscape) && len(value) >= pairLength &&
			json.Unmarshal([]byte(`"`+unmask(value[:pairLength], false)+`"`), &pair) == nil:
			r, _ = utf8.DecodeRuneInString(pair)
			size = pairLength
		case isMask(r):
			r -= maskBase
		}
		plain.WriteRune(r)
		value = value[size:]
	}
	return plain.String()
}

// olderDirective respells "%YAML 1.2", whose rules the parser follows and whose name it refuses.
func olderDirective(text string) string {
	offset := 0
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "%YAML") {
			return text[:offset] + strings.Replace(line, "1.2", "1.1", 1) + text[offset+len(line):]
		}
		if start := strings.TrimSpace(line); start != "" && start[0] != '#' && start[0] != '%' {
			break
		}
		offset += len(line)
	}
	return text
}
