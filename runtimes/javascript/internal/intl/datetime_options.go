package intl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// A dateTimeFormat is an Intl.DateTimeFormat.
type dateTimeFormat struct {
	locale
	env                             *env
	zone                            *zone
	hourCycle, dateStyle, timeStyle string
	pattern                         pattern
}

func dateStyles() []string { return []string{"full", "long", "medium", "short"} }

// A component is an option that asks for a field, with the token for each of its values.
type component struct {
	field          field
	letters        string
	values, widths string
}

// components are in the order of resolvedOptions.
func components() []component {
	const names, numbers = "short long narrow", "numeric 2-digit"
	return []component{
		{weekday, "EEE", names, "345"},
		{era, "GGG", names, "145"},
		{year, "yy", numbers, "12"},
		{month, "MMMMM", numbers + " " + names, "12345"},
		{day, "dd", numbers, "12"},
		{dayPeriod, "BBB", names, "145"},
		{hour, "hh", numbers, "12"},
		{minute, "mm", numbers, "12"},
		{second, "ss", numbers, "12"},
		{timeZoneName, "zzOOvv", "short long shortOffset longOffset shortGeneric longGeneric", "141414"},
	}
}

func readSkeleton(o options) skeleton {
	var s skeleton
	for _, c := range components() {
		if o.get(c.field.String()) != nil {
			values := strings.Fields(c.values)
			i := slices.Index(values, o.oneOf(c.field.String(), values...))
			s[c.field] = token{letter: c.letters[i], width: int(c.widths[i] - '0')}
		}
	}
	if digits := o.integer("fractionalSecondDigits", 1, 3, 0); digits > 0 {
		s[fractionalSecond] = token{letter: 'S', width: digits}
	}
	return s
}

// dateTimeFormat reads the options. Unless they ask for one of the required
// fields, the format gets the default ones.
func (e *env) dateTimeFormat(l locale, o options, required, defaults fieldSet) *dateTimeFormat {
	o.only(l, "calendar", "ca", "gregory")
	o.only(l, "numberingSystem", "nu", "latn")
	f := &dateTimeFormat{
		locale:    l,
		env:       e,
		zone:      e.zoneOption(o),
		hourCycle: readHourCycle(l, o),
		dateStyle: o.choice("dateStyle", "", dateStyles()...),
		timeStyle: o.choice("timeStyle", "", dateStyles()...),
	}
	s := readSkeleton(o)
	if f.dateStyle == "" && f.timeStyle == "" {
		if s.fields()&required&^(1<<era|1<<timeZoneName) == 0 {
			for _, usual := range []field{year, month, day, hour, minute, second} {
				if defaults&(1<<usual) != 0 {
					s[usual] = token{letter: usual.letter()[0], width: 1}
				}
			}
		}
		f.pattern = f.patternFor(s)
		return f
	}

	for _, t := range s {
		if t.letter != 0 {
			e.typeError("Can't set option %s when dateStyle or timeStyle is used", t.field())
		}
	}
	if f.dateStyle != "" && required&dateFields == 0 {
		e.typeError("Invalid option : dateStyle")
	}
	if f.timeStyle != "" && required&timeFields == 0 {
		e.typeError("Invalid option : timeStyle")
	}
	f.pattern = f.styledPattern()
	return f
}

func readHourCycle(l locale, o options) string {
	usual := l.Dates().HourCycle
	cycle := o.choice("hourCycle", "", "h11", "h12", "h23", "h24")
	if hour12 := o.get("hour12"); hour12 != nil {
		// Node 20 keeps to the locale's way of counting, from 0 or from 1, so that
		// midnight is 24:00 in en-US with hour12: false.
		twelve, full := "h12", "h24"
		if usual == "h11" || usual == "h23" {
			twelve, full = "h11", "h23"
		}
		if hour12.ToBoolean() {
			return twelve
		}
		return full
	}
	if keyword := l.keywords["hc"]; hourLetter(keyword) != 0 {
		usual = keyword
	}
	return cmp.Or(cycle, usual)
}

func hourLetter(cycle string) byte {
	switch cycle {
	case "h11":
		return 'K'
	case "h12":
		return 'h'
	case "h23":
		return 'H'
	case "h24":
		return 'k'
	}
	return 0
}

// patternFor returns the pattern for a skeleton on this format's clock.
func (f *dateTimeFormat) patternFor(s skeleton) pattern {
	if s.has(hour) {
		s[hour].letter = hourLetter(f.hourCycle)
	}
	return f.onOwnClock(f.env.matcher(f.locale).pattern(s))
}

func (f *dateTimeFormat) onOwnClock(p pattern) pattern {
	p = slices.Clone(p)
	for i, t := range p {
		if t.field() == hour {
			p[i].letter = hourLetter(f.hourCycle)
		}
	}
	return p
}

func (f *dateTimeFormat) styledPattern() pattern {
	dates := f.Dates()
	date, p := parsePattern(dates.Date[f.dateStyle]), parsePattern(dates.Time[f.timeStyle])
	if p == nil {
		return date
	}
	if date != nil {
		p = joinPatterns(dates.DateAtTime[f.dateStyle], p, date)
	}
	s := p.skeleton()
	if s[hour].letter == hourLetter(f.hourCycle) {
		return p
	}
	s[dayPeriod] = token{}
	return f.patternFor(s)
}

func (f *dateTimeFormat) resolvedOptions(goja.FunctionCall) goja.Value {
	s := f.pattern.skeleton()
	pairs := []any{
		"locale", f.nameWith("ca", "gregory", "hc", f.hourCycle, "nu", "latn"),
		"calendar", "gregory", "numberingSystem", "latn", "timeZone", f.zone.name(),
	}
	if s.has(hour) {
		pairs = append(pairs, "hourCycle", f.hourCycle, "hour12", s[hour].isTwelveHour())
	}
	if f.dateStyle != "" || f.timeStyle != "" {
		return f.env.record(append(pairs, "dateStyle", f.dateStyle, "timeStyle", f.timeStyle)...)
	}
	for _, c := range components() {
		if c.field == timeZoneName && s.has(fractionalSecond) {
			pairs = append(pairs, "fractionalSecondDigits", s[fractionalSecond].width)
		}
		if t := s[c.field]; t.letter != 0 && t.letter != 'a' {
			pairs = append(pairs, c.field.String(), c.valueOf(t))
		}
	}
	return f.env.record(pairs...)
}

func (c component) valueOf(t token) string {
	first := max(0, strings.IndexByte(c.letters, t.letter))
	i := first + max(0, strings.IndexByte(c.widths[first:], byte('0'+t.width)))
	return strings.Fields(c.values)[i]
}

func (e *env) dateTimeMethods(l locale, o options) realm.Funcs {
	f := e.dateTimeFormat(l, o, dateFields|timeFields, dateFields)
	formatRange := func(call goja.FunctionCall) parts {
		if goja.IsUndefined(call.Argument(0)) || goja.IsUndefined(call.Argument(1)) {
			e.typeError("A date range needs a start and an end")
		}
		return f.formatRange(e.timeOf(call.Argument(0)), e.timeOf(call.Argument(1)))
	}
	return realm.Funcs{
		"formatRange": func(call goja.FunctionCall) goja.Value {
			p := formatRange(call)
			if slices.ContainsFunc(p, func(each part) bool { return each.source != "shared" }) {
				return e.VM.ToValue(p.String())
			}
			return e.VM.ToValue(f.text(e.timeOf(call.Argument(0))))
		},
		"formatRangeToParts": e.asParts(formatRange),
		"format":             func(call goja.FunctionCall) goja.Value { return e.VM.ToValue(f.text(e.timeOrNow(call.Argument(0)))) },
		"formatToParts": e.asParts(func(call goja.FunctionCall) parts {
			return f.render(f.pattern, e.timeOrNow(call.Argument(0)))
		}),
		"resolvedOptions": f.resolvedOptions,
	}
}
