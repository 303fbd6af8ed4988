package intl

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/intl/cldr"
)

// A matcher finds a locale's pattern for any skeleton, by "Matching Skeletons"
// in UTS #35. Where that leaves a choice, it chooses as Node does.
type matcher struct {
	env        *env
	dates      *cldr.Dates
	decimal    string
	candidates []candidate
	found      map[skeleton]pattern
}

type candidate struct {
	skeleton skeleton
	pattern  pattern
	// declared is set if the locale gave the skeleton along with the pattern.
	declared bool
}

func (e *env) matcher(l locale) *matcher {
	if m, ok := e.matchers[l.ID]; ok {
		return m
	}
	m := &matcher{env: e, dates: l.Dates(), decimal: l.Numbers().Symbols.Decimal, found: map[skeleton]pattern{}}
	for _, source := range strings.Fields("G y M E d a H m s S v") {
		m.addPattern(source)
	}
	for _, styles := range []map[string]string{m.dates.Time, m.dates.Date} {
		for _, style := range dateStyles() {
			m.addPattern(styles[style])
		}
	}
	for _, pair := range m.dates.Available {
		c := candidate{parsePattern(pair[0]).skeleton().completed(), parsePattern(pair[1]), true}
		if i := slices.IndexFunc(m.candidates, func(old candidate) bool { return old.skeleton == c.skeleton }); i >= 0 {
			m.candidates[i] = c
		} else {
			m.candidates = append(m.candidates, c)
		}
	}
	// The first of equally close candidates wins.
	slices.SortStableFunc(m.candidates, func(a, b candidate) int { return cmp.Compare(a.initial(), b.initial()) })
	e.matchers[l.ID] = m
	return m
}

func (c candidate) initial() byte {
	return c.skeleton[bits.TrailingZeros(uint(c.skeleton.fields()))].letter
}

// addPattern adds a pattern unless one differs from it only in padding.
func (m *matcher) addPattern(source string) {
	p := parsePattern(source)
	s := p.skeleton().completed()
	if !slices.ContainsFunc(m.candidates, func(c candidate) bool { return c.skeleton.unpadded() == s.unpadded() }) {
		m.candidates = append(m.candidates, candidate{skeleton: s, pattern: p})
	}
}

func (s skeleton) unpadded() skeleton {
	for f, t := range s {
		if t.isNumeric() {
			s[f].width = 0
		}
	}
	return s
}

// completed adds the fields that others imply, and drops AM and PM from a 24-hour clock.
func (s skeleton) completed() skeleton {
	if s.has(minute) && s.has(fractionalSecond) && !s.has(second) {
		s[second] = token{letter: 's', width: 1}
	}
	if s.has(hour) && !s[hour].isTwelveHour() {
		s[dayPeriod] = token{}
	} else if s.has(hour) && !s.has(dayPeriod) {
		s[dayPeriod] = token{letter: 'a', width: 1}
	}
	return s
}

// rank places the forms of a field on a line, so that like forms lie close:
// numbers far from names, then letter by letter, then width by width.
func (t token) rank() int {
	const farApart, letterApart = 0x100, 0x10
	var variant int
	switch t.letter {
	case 'L', 'K', 'Y', 'O':
		variant = 1
	case 'c', 'v':
		variant = 2
	case 'B':
		variant = 3
	case 'H':
		variant = 10
	case 'k':
		variant = 11
	}
	position := farApart + variant*letterApart
	switch {
	case t.isNumeric():
		return position + t.width
	case t.width == 5:
		return -position - 1
	case t.width == 4:
		return -position - 4
	}
	return -position - 3
}

// closest returns the best candidate for some fields of a skeleton, the fields
// that it lacks, and whether it has just those asked for.
func (m *matcher) closest(want skeleton, fields fieldSet) (best candidate, missing fieldSet, exact bool) {
	const missingCost, extraCost = 0x1000, 0x10000
	want = want.only(fields)
	least := math.MaxInt
	for _, c := range m.candidates {
		distance := 0
		for f := range fieldCount {
			switch wanted, offered := want.has(f), c.skeleton.has(f); {
			case wanted && offered:
				gap := want[f].rank() - c.skeleton[f].rank()
				distance += max(gap, -gap)
			case wanted:
				distance += missingCost
			case offered:
				distance += extraCost
			}
		}
		if lacks := fields &^ c.skeleton.fields(); distance < least || distance == least && lacks > missing {
			least, best, missing = distance, c, lacks
		}
	}
	return best, missing, best.skeleton.fields() == fields
}

// pattern returns the pattern for a skeleton. Callers must not change it.
func (m *matcher) pattern(want skeleton) pattern {
	p, ok := m.found[want]
	if !ok {
		p = m.compose(want.completed())
		m.found[want] = p
	}
	return p
}

func (m *matcher) compose(want skeleton) pattern {
	fields := want.fields()
	if c, _, exact := m.closest(want, fields); exact {
		return c.adjusted(want)
	}
	date, clock := m.assemble(want, fields&dateFields), m.assemble(want, fields&timeFields)
	if date == nil || clock == nil {
		return append(date, clock...)
	}
	style := "short"
	switch width := want[month].width; {
	case width == 4 && want.has(weekday):
		style = "full"
	case width == 4:
		style = "long"
	case width == 3:
		style = "medium"
	}
	return joinPatterns(m.dates.DateAtTime[style], clock, date)
}

// assemble starts from the closest pattern, and appends the closest to what
// that lacks. Like Node, it appends only once.
func (m *matcher) assemble(want skeleton, fields fieldSet) pattern {
	if fields == 0 {
		return nil
	}
	c, missing, _ := m.closest(want, fields)
	p := c.adjusted(want)
	if at := slices.IndexFunc(p, func(t token) bool { return t.letter == 's' }); at >= 0 && missing&(1<<fractionalSecond) != 0 {
		p = slices.Insert(p, at+1, token{text: m.decimal}, want[fractionalSecond])
		missing &^= 1 << fractionalSecond
	}
	if missing == 0 {
		return p
	}
	next, rest, _ := m.closest(want, missing)
	glue, ok := m.dates.Append[field(bits.Len(uint(missing&^rest))-1).letter()]
	if !ok {
		m.env.unsupported("dayPeriod without hour, or fractionalSecondDigits without second, among these options", "ask for the fields between them too")
	}
	return joinPatterns(glue, p, next.adjusted(want))
}

// adjusted returns the candidate's pattern with the widths that were asked for.
func (c candidate) adjusted(want skeleton) pattern {
	p := slices.Clone(c.pattern)
	for i, t := range p {
		f := t.field()
		if f == noField || !want.has(f) {
			continue
		}
		if f != hour && f != month && f != weekday && f != year {
			p[i].letter = want[f].letter
		}
		// A locale that answers this very width with another, or a name with a
		// number, means it.
		deliberate := c.declared && (c.skeleton[f].width == want[f].width || c.skeleton[f].isNumeric() != t.isNumeric())
		if f != minute && f != second && !want[f].loose && !deliberate {
			p[i].width = want[f].width
		}
	}
	return p
}
