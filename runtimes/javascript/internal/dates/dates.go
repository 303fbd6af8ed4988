// Package dates reads a date from a text as V8 does. Beyond the ISO form the
// language leaves that to each engine, and goja's guesses are others.
package dates

import (
	"math"
	"time"
)

// A reading is what the tokens so far have said.
type reading struct {
	scanner
	date     []int // up to three numbers, whose order is decided last
	month    int   // if it was named
	clock    []int // hour, minute, second and millisecond
	meridiem string
	iso      bool
	numbered bool // words are no longer passed over

	zoned          bool
	sign           int
	hours, minutes int // of the offset; minutes is -1 between its colon and its digits
}

// Parse returns the milliseconds since 1970 that text stands for, or NaN.
func Parse(text string, local *time.Location) float64 {
	r := reading{scanner: scanner{rest: text}}
	r.take()
	valid := r.readISO()
	for r.numbered = len(r.date) > 0; valid && r.next.kind != end; {
		valid = r.readLoosely(r.take())
	}
	if !valid {
		return math.NaN()
	}
	return r.instant(local)
}

// readISO takes as much as has the ISO form. Once past a T, the rest must have it too.
func (r *reading) readISO() bool {
	sign, digits := 1, 4
	if r.next.isSign() {
		sign, digits = r.take().sign(), 6
	}
	if !r.fits(digits, 0, math.MaxInt) {
		return true
	}
	year := sign * r.take().value
	if year == 0 && sign < 0 {
		return true
	}
	r.date = append(r.date, year)
	for _, most := range []int{12, 31} {
		if !r.skip("-") {
			break
		}
		if !r.fits(2, 1, most) {
			return true
		}
		r.date = append(r.date, r.take().value)
	}
	if r.skip("t") {
		r.iso = true
		return r.readISOClock() && r.readISOOffset() && r.next.kind == end
	}
	r.iso = r.next.kind == end
	r.zoned = r.iso
	return true
}

func (r *reading) readISOClock() bool {
	for i, most := range []int{24, 59, 59} {
		if i > 0 && !r.skip(":") {
			return i == 2
		}
		if !r.fits(2, 0, most) {
			return false
		}
		r.clock = append(r.clock, r.take().value)
	}
	if r.skip(".") {
		fraction := r.take()
		r.clock = append(r.clock, fraction.milliseconds())
		return fraction.kind == number && (r.clock[0] < 24 || fraction.value == 0)
	}
	return true
}

func (r *reading) readISOOffset() bool {
	if r.zoned = r.skip("z"); r.zoned || !r.next.isSign() {
		return true
	}
	r.zoned, r.sign = true, r.take().sign()
	if r.fits(4, 0, 2359) {
		both := r.take().value
		r.hours, r.minutes = both/100, both%100
		return r.minutes < 60
	}
	if !r.fits(2, 0, 23) {
		return false
	}
	r.hours = r.take().value
	if !r.skip(":") || !r.fits(2, 0, 59) {
		return false
	}
	r.minutes = r.take().value
	return true
}

// instant checks what was read, and adds it up.
func (r *reading) instant(local *time.Location) float64 {
	const farthest = 8.64e15
	year, month, day := r.calendar()
	var clock [4]int
	copy(clock[:], r.clock)
	if r.meridiem != "" {
		if clock[0] > 12 {
			return math.NaN()
		}
		if clock[0] %= 12; r.meridiem == "pm" {
			clock[0] += 12
		}
	}
	onTheClock := clock[0] < 24 && clock[1] < 60 && clock[2] < 60 && clock[3] < 1000 || clock == [4]int{24}
	if len(r.date) == 0 || month < 1 || month > 12 || !isDay(day) || !onTheClock || year > 1e6 {
		return math.NaN()
	}
	wall := time.Date(year, time.Month(month), day, clock[0], clock[1], clock[2], clock[3]*1e6, time.UTC)
	offset := r.sign * (r.hours*3600 + max(r.minutes, 0)*60)
	if !r.zoned {
		offset = offsetAt(wall, local)
	}
	if ms := float64(wall.UnixMilli()) - float64(offset)*1000; math.Abs(ms) <= farthest && max(offset, -offset) <= math.MaxInt32 {
		return ms
	}
	return math.NaN()
}

func isDay(n int) bool { return n >= 1 && n <= 31 }

// calendar orders the numbers: the year is first only if it can be no day. One that is missing is 1.
func (r *reading) calendar() (year, month, day int) {
	n := [3]int{1, 1, 1}
	copy(n[:], r.date)
	switch yearFirst := r.iso || !isDay(n[0]); {
	case r.month == 0 && yearFirst:
		year, month, day = n[0], n[1], n[2]
	case r.month == 0:
		month, day, year = n[0], n[1], n[2]
	case yearFirst:
		year, month, day = n[0], r.month, n[1]
	default:
		day, month, year = n[0], r.month, n[1]
	}
	if !r.iso && year >= 0 && year < 100 {
		year = 1950 + (year+50)%100
	}
	return year, month, day
}

// offsetAt returns the seconds by which a zone's clocks are ahead when they show
// wall. For a time that they show twice or never, it is the offset before the change.
func offsetAt(wall time.Time, zone *time.Location) int {
	at := func(seconds int) int {
		_, offset := wall.Add(time.Duration(seconds) * time.Second).In(zone).Zone()
		return offset
	}
	before, after := at(-86400), at(86400)
	if at(-before) != before && at(-after) == after {
		return after
	}
	return before
}
