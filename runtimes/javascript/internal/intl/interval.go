package intl

import (
	"maps"
	"math"
	"slices"
	"strings"
	"time"
)

// formatRange writes two times, saying only once what they share.
func (f *dateTimeFormat) formatRange(start, end time.Time) parts {
	start, end = start.In(f.zone.location), end.In(f.zone.location)
	s := f.pattern.skeleton()
	differing := largestDifference(start, end)
	var p pattern
	if s.shows(differing) {
		p = f.intervalPattern(s, differing)
	}
	turn := p.firstRepeat()
	if turn == len(p) {
		return f.render(f.pattern, start).withSources()
	}
	return f.render(p[:turn], start).concat(f.render(p[turn:], end)).withSources()
}

func largestDifference(a, b time.Time) field {
	values := func(t time.Time) [fieldCount]int {
		return [fieldCount]int{
			era: min(max(t.Year(), 0), 1), year: t.Year(), month: int(t.Month()), day: t.Day(), dayPeriod: t.Hour() / 12,
			hour: t.Hour(), minute: t.Minute(), second: t.Second(), fractionalSecond: t.Nanosecond(),
		}
	}
	first, last := values(a), values(b)
	for f := range fieldCount {
		if first[f] != last[f] {
			return f
		}
	}
	return noField
}

// shows reports whether the skeleton is fine enough to show a change in a field.
func (s skeleton) shows(f field) bool {
	if f == day {
		f = weekday
	}
	return s.fields()&^(1<<timeZoneName)>>f != 0
}

// firstRepeat returns where the second date of an interval pattern starts.
func (p pattern) firstRepeat() int {
	var seen fieldSet
	for i, t := range p {
		if f := t.field(); f != noField && seen&(1<<f) != 0 {
			return i
		}
		seen |= 1 << t.field()
	}
	return len(p)
}

func (f *dateTimeFormat) intervalPattern(s skeleton, differing field) pattern {
	if s.has(hour) {
		s[hour].loose = true
	}
	date, clock := s.only(dateFields), s.only(timeFields).forIntervals()
	switch {
	case clock.fields() == 0:
		if p := f.tailoredInterval(date, differing); p != nil {
			return p
		}
		return f.twice(s)
	case differing >= dayPeriod:
		p := f.tailoredInterval(clock, differing)
		switch {
		case p == nil && date.fields() == 0:
			return f.twice(s)
		case p == nil:
			p, date = f.twice(clock), date.forIntervals()
		case date.fields() == 0:
			return p
		}
		return joinPatterns(f.Dates().DateAndTimes, p, f.patternFor(date))
	case date.fields() == 0:
		if s[timeZoneName].letter == 'O' {
			s[timeZoneName] = token{}
		}
		return f.twice(s.reaching(min(differing, year)))
	}
	if _, patterns := f.closestInterval(clock); patterns != nil && (!s.has(differing) || s[differing].letter == 'L') {
		s = s.reaching(differing)
	}
	return f.twice(s)
}

// reaching adds the date fields that tell two times apart, from the day up to the largest.
func (s skeleton) reaching(largest field) skeleton {
	for _, f := range []field{day, month, year, era} {
		if f >= largest && !s.has(f) {
			s[f] = token{letter: f.letter()[0], width: 1}
		}
	}
	return s
}

// twice returns the pattern that writes both ends in full.
func (f *dateTimeFormat) twice(s skeleton) pattern {
	p := f.patternFor(s)
	between := strings.NewReplacer("{0}", "", "{1}", "").Replace(f.Intervals().Fallback)
	return slices.Concat(p, pattern{{text: between}}, p)
}

// tailoredInterval returns the locale's own pattern for a range, if it has one.
func (f *dateTimeFormat) tailoredInterval(s skeleton, differing field) pattern {
	s = s.forIntervals()
	best, patterns := f.closestInterval(s)
	if patterns == nil {
		return nil
	}
	source := patterns[differing.letter()]
	switch {
	case source != "":
	case differing == dayPeriod && patterns["B"] != "":
		source = patterns["B"]
	case differing == dayPeriod || differing == hour:
		source = patterns["h"] + patterns["H"]
	case differing < dayPeriod:
		// A larger field differs than any that was asked for, so it is shown too.
		exact := best == s
		for _, added := range []field{month, differing} {
			if added >= differing && !s.has(added) && s.shows(added) {
				s[added] = token{letter: added.letter()[0], width: 1}
				best[added] = s[added]
			}
		}
		if closest, patterns := f.closestInterval(best); closest == best || exact {
			best, source = closest, patterns[differing.letter()]
		}
	}

	p := f.onOwnClock(parsePattern(source))
	for i, t := range p {
		switch field := t.field(); {
		case field == timeZoneName:
			p[i].letter = s[field].letter
		case field != noField && t.width == best[field].width:
			p[i].width = max(t.width, s[field].width)
		}
	}
	return p
}

// forIntervals drops the distinctions that interval patterns do not make.
func (s skeleton) forIntervals() skeleton {
	for f, t := range s {
		switch {
		case t.letter == 'O' || t.letter == 'a':
			s[f] = token{}
		case t.width > 1 && field(f) != year && field(f) < second && t.letter != 'L' && t.isNumeric(), field(f) == weekday && t.width == 3, field(f) == timeZoneName && t.width > 1:
			s[f].width = 1
		}
	}
	return s
}

// closestInterval returns the patterns of the skeleton that has the same
// fields in the nearest widths, or nil.
func (f *dateTimeFormat) closestInterval(want skeleton) (best skeleton, patterns map[string]string) {
	const otherKindCost = 0x100
	if want[month].letter == 'L' || want[weekday].letter == 'c' { // names that stand alone have no ranges
		return best, nil
	}
	all, least := f.Intervals().Patterns, math.MaxInt
	for _, key := range slices.Sorted(maps.Keys(all)) {
		s := parsePattern(key).skeleton()
		if s.fields() != want.fields() || s[hour].isTwelveHour() != want[hour].isTwelveHour() {
			continue
		}
		distance := 0
		for i, t := range s {
			distance += max(t.width-want[i].width, want[i].width-t.width)
			if t.isNumeric() != want[i].isNumeric() {
				distance += otherKindCost
			}
		}
		if distance < least {
			least, best, patterns = distance, s, all[key]
		}
	}
	return best, patterns
}

// withSources marks each part as shared or as belonging to one end. An end
// reaches from its first to its last field that the other end has too.
func (p parts) withSources() parts {
	ends := [2]struct{ first, last int }{{len(p), -1}, {len(p), -1}}
	for i := range p {
		p[i].source = "shared"
		twin := slices.IndexFunc(p[:i], func(earlier part) bool { return earlier.kind == p[i].kind })
		if p[i].kind == literal || twin < 0 {
			continue
		}
		for end, at := range []int{twin, i} {
			ends[end].first, ends[end].last = min(ends[end].first, at), max(ends[end].last, at)
		}
	}
	for end, source := range []string{"startRange", "endRange"} {
		for i := ends[end].first; i <= ends[end].last; i++ {
			p[i].source = source
		}
	}
	return p
}
