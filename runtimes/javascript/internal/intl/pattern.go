package intl

import "strings"

// A token is a piece of a date pattern: a run of one letter, or else text.
type token struct {
	letter byte
	width  int
	text   string
	// loose, in a skeleton, leaves the padding of the field to the locale.
	loose bool
}

// A pattern is a parsed date pattern of UTS #35, such as "d 'de' MMMM".
type pattern []token

func parsePattern(source string) pattern {
	var out pattern
	quoted := false
	for i := 0; i < len(source); i++ {
		c, last := source[i], len(out)-1
		if c == '\'' {
			if !strings.HasPrefix(source[i+1:], "'") {
				quoted = !quoted
				continue
			}
			i++
		}
		isField := !quoted && 'a' <= c|0x20 && c|0x20 <= 'z'
		switch {
		case isField && last >= 0 && out[last].letter == c:
			out[last].width++
		case isField:
			out = append(out, token{letter: c, width: 1})
		case last >= 0 && out[last].letter == 0:
			out[last].text += source[i : i+1]
		default:
			out = append(out, token{text: source[i : i+1]})
		}
	}
	return out
}

// joinPatterns fills the places {0} and {1} of a pattern with two others.
func joinPatterns(glue string, args ...pattern) pattern {
	var out pattern
	for {
		before, rest, found := strings.Cut(glue, "{")
		out = append(out, parsePattern(before)...)
		if !found {
			return out
		}
		out = append(out, args[rest[0]-'0']...)
		glue = rest[len("0}"):]
	}
}

// A field is one component of a date.
type field int

// The fields, from the largest to the smallest.
const (
	era field = iota
	year
	month
	weekday
	day
	dayPeriod
	hour
	minute
	second
	fractionalSecond
	timeZoneName
	fieldCount
	noField = fieldCount
)

func (f field) String() string {
	return [...]string{"era", "year", "month", "weekday", "day", "dayPeriod", "hour", "minute", "second", "fractionalSecond", "timeZoneName", literal}[f]
}

// letter returns the usual pattern letter of the field.
func (f field) letter() string { return "GyMEdahmsSv"[f : f+1] }

func (t token) field() field {
	switch t.letter {
	case 'G':
		return era
	case 'y', 'Y':
		return year
	case 'M', 'L':
		return month
	case 'E', 'c':
		return weekday
	case 'd':
		return day
	case 'a', 'B':
		return dayPeriod
	case 'h', 'H', 'k', 'K':
		return hour
	case 'm':
		return minute
	case 's':
		return second
	case 'S':
		return fractionalSecond
	case 'z', 'v', 'O':
		return timeZoneName
	}
	return noField
}

func (t token) isNumeric() bool {
	switch t.field() {
	case era, weekday, dayPeriod, timeZoneName:
		return false
	case month:
		return t.width <= 2
	default:
		return true
	}
}

func (t token) isTwelveHour() bool { return t.letter == 'h' || t.letter == 'K' }

// A skeleton is the fields of a pattern, without order or punctuation.
type skeleton [fieldCount]token

func (p pattern) skeleton() skeleton {
	var s skeleton
	for _, t := range p {
		if f := t.field(); f != noField {
			s[f] = t
		}
	}
	return s
}

func (s skeleton) has(f field) bool { return s[f].letter != 0 }

// A fieldSet has a bit for each field.
type fieldSet uint

const (
	dateFields fieldSet = 1<<dayPeriod - 1
	timeFields fieldSet = 1<<fieldCount - 1 - dateFields
)

func (s skeleton) fields() fieldSet {
	var set fieldSet
	for f := range fieldCount {
		if s.has(f) {
			set |= 1 << f
		}
	}
	return set
}

func (s skeleton) only(set fieldSet) skeleton {
	for f := range fieldCount {
		if set&(1<<f) == 0 {
			s[f] = token{}
		}
	}
	return s
}
