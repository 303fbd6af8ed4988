package dates

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type kind uint8

const (
	end kind = iota
	number
	word
	space
	mark // any other character, or a remark in parentheses
)

type token struct {
	kind  kind
	text  string // in lower case
	value int    // of a number's first nine digits that count
}

func (t token) isSign() bool { return t.text == "+" || t.text == "-" }

func (t token) sign() int {
	if t.text == "-" {
		return -1
	}
	return 1
}

// month returns the month that a word begins like, from 1, or 0.
func (t token) month() int {
	if len(t.text) < 3 {
		return 0
	}
	return slices.Index([]string{"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"}, t.text[:3]) + 1
}

// zone returns the offset in hours that a word stands for.
func (t token) zone() (hours int, known bool) {
	switch t.text {
	case "z", "ut", "utc", "gmt":
		return 0, true
	case "edt":
		return -4, true
	case "est", "cdt":
		return -5, true
	case "cst", "mdt":
		return -6, true
	case "mst", "pdt":
		return -7, true
	case "pst":
		return -8, true
	}
	return 0, false
}

// milliseconds reads a number as the fraction of a second.
func (t token) milliseconds() int {
	value := t.value
	for digits := len(t.text); digits < 3; digits++ {
		value *= 10
	}
	for digits := min(len(t.text), 9); digits > 3; digits-- {
		value /= 10
	}
	return value
}

// A scanner holds the next token, and the text after it.
type scanner struct {
	next token
	rest string
}

func isDigit(c rune) bool { return c >= '0' && c <= '9' }
func isSpace(c rune) bool {
	return c == '\ufeff' || c >= '\t' && c <= '\r' || unicode.Is(unicode.Zs, c)
}
func isLetter(c rune) bool { return c >= 'A' && !isSpace(c) }

func (s *scanner) take() token {
	taken := s.next
	c, size := utf8.DecodeRuneInString(s.rest)
	t, after := token{kind: mark}, s.rest[size:]
	switch {
	case s.rest == "" || c == 0:
		s.next = token{}
		return taken
	case isDigit(c):
		t.kind, after = number, strings.TrimLeftFunc(s.rest, isDigit)
		digits := strings.TrimLeft(s.rest[:len(s.rest)-len(after)], "0")
		for _, digit := range digits[:min(len(digits), 9)] {
			t.value = t.value*10 + int(digit-'0')
		}
	case isLetter(c):
		t.kind, after = word, strings.TrimLeftFunc(s.rest, isLetter)
	case isSpace(c):
		t.kind = space
	case c == '(':
		for depth := 1; depth > 0 && after != ""; after = after[1:] {
			depth += strings.Count(after[:1], "(") - strings.Count(after[:1], ")")
		}
	}
	t.text = strings.ToLower(s.rest[:len(s.rest)-len(after)])
	s.next, s.rest = t, after
	return taken
}

// skip takes the next token if it is this one.
func (s *scanner) skip(text string) bool {
	if s.next.text != text {
		return false
	}
	s.take()
	return true
}

// fits reports whether the next token is a number of so many digits, within bounds.
func (s *scanner) fits(digits, least, most int) bool {
	return s.next.kind == number && len(s.next.text) == digits && s.next.value >= least && s.next.value <= most
}
