package intl

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dop251/goja"
)

const narrowSpace = "\u202f"

func (e *env) timeOrNow(value goja.Value) time.Time {
	if goja.IsUndefined(value) {
		return e.Host.Now()
	}
	return e.timeOf(value)
}

func (e *env) timeOf(value goja.Value) time.Time {
	const latest = 8.64e15
	ms := value.ToFloat()
	if math.IsNaN(ms) || math.Abs(ms) > latest {
		e.rangeError("Invalid time value")
	}
	return time.UnixMilli(int64(ms))
}

// text formats a time. Node 20 turns CLDR's narrow no-break space into a plain
// one here, but not in parts or ranges.
func (f *dateTimeFormat) text(t time.Time) string {
	return strings.ReplaceAll(f.render(f.pattern, t).String(), narrowSpace, " ")
}

func (f *dateTimeFormat) render(p pattern, t time.Time) parts {
	t = t.In(f.zone.location)
	out := make(parts, 0, len(p))
	for _, token := range p {
		out = out.add(token.field().String(), f.renderToken(p, token, t))
	}
	return out
}

func (f *dateTimeFormat) renderToken(p pattern, token token, t time.Time) string {
	switch token.field() {
	case era:
		return f.nameOf(token, min(max(t.Year(), 0), 1))
	case year:
		ofEra := max(t.Year(), 1-t.Year())
		if token.width == 2 {
			ofEra %= 100
		}
		return pad(ofEra, token.width)
	case month:
		if token.isNumeric() {
			return pad(int(t.Month()), token.width)
		}
		return f.nameOf(token, int(t.Month())-1)
	case weekday:
		return f.nameOf(token, int(t.Weekday()))
	case day:
		return pad(t.Day(), token.width)
	case dayPeriod:
		return f.period(p, token, t)
	case hour:
		return pad(hourOnClock(token, t.Hour()), token.width)
	case minute:
		return pad(t.Minute(), token.width)
	case second:
		return pad(t.Second(), token.width)
	case fractionalSecond:
		return pad(t.Nanosecond(), 9)[:token.width]
	case timeZoneName:
		return f.env.zoneName(f.Locale, f.zone, token, t)
	default:
		return token.text
	}
}

func pad(n, width int) string {
	digits := strconv.Itoa(n)
	return zeros(width-len(digits)) + digits
}

func hourOnClock(clock token, hour int) int {
	switch clock.letter {
	case 'K':
		return hour % 12
	case 'h':
		return cmp.Or(hour%12, 12)
	case 'k':
		return cmp.Or(hour, 24)
	}
	return hour
}

// nameWidth is the index of a token's width among abbreviated, wide and narrow.
func (t token) nameWidth() int { return min(max(t.width-3, 0), 2) }

func (f *dateTimeFormat) nameOf(t token, index int) string {
	return f.Dates().Names[string(t.letter)][t.nameWidth()][index]
}

func (f *dateTimeFormat) period(p pattern, token token, t time.Time) string {
	dates := f.Dates()
	names := dates.Periods[token.nameWidth()]
	half := names[[]string{"am", "pm"}[t.Hour()/12]]
	if token.letter == 'a' {
		return half
	}
	shown := p.skeleton()
	looksLikeNoon := t.Hour() == 12 && (t.Minute() == 0 || !shown.has(minute)) && (t.Second() == 0 || !shown.has(second))
	if dates.HasNoon && looksLikeNoon && names["noon"] != "" {
		return names["noon"]
	}
	return cmp.Or(names[dates.PeriodOfHour[t.Hour()]], half)
}
