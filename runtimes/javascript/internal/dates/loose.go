package dates

// readLoosely takes one token of a date as people write it, and reports whether it can still be one.
func (r *reading) readLoosely(t token) bool {
	inUTC := r.zoned && r.hours == 0 && r.minutes == 0
	switch {
	case t.kind == number:
		r.numbered = true
		return r.readNumber(t.value)
	case t.kind == word:
		return r.readWord(t)
	case t.isSign() && (inUTC || len(r.clock) > 0):
		return r.readOffset(t.sign())
	}
	return !r.numbered || !t.isSign() && t.text != ")"
}

func (r *reading) readNumber(n int) bool {
	fillsClock := (len(r.clock) == 1 || len(r.clock) == 2) && n < 60 || len(r.clock) == 3 && n < 1000
	switch {
	case r.skip(":"):
		if r.clock = append(r.clock, n); r.skip(":") {
			r.clock = append(r.clock, 0)
			return len(r.clock) == 2
		}
		r.skip(".")
		return len(r.clock) <= 4
	case r.skip(".") && fillsClock:
		fraction := r.take()
		r.endClock(n, fraction.milliseconds())
		return fraction.kind == number
	case r.minutes < 0 && n < 60:
		r.minutes = n
	case fillsClock:
		r.endClock(n)
		return r.next.kind == end || r.next.kind == space || r.next.text == "z" || r.next.isSign()
	default:
		r.date = append(r.date, n)
		r.skip("-")
	}
	return len(r.date) <= 3
}

func (r *reading) endClock(last ...int) {
	r.clock = append(append(r.clock, last...), 0, 0)[:4]
}

func (r *reading) readWord(t token) bool {
	switch hours, isZone := t.zone(); {
	case (t.text == "am" || t.text == "pm") && len(r.clock) > 0:
		r.meridiem = t.text
	case t.month() > 0:
		r.month = t.month()
		r.skip("-")
	case isZone && r.numbered:
		r.zoned, r.sign, r.hours, r.minutes = true, -1, -hours, 0
	default:
		return !r.numbered && r.next.kind != number
	}
	return true
}

func (r *reading) readOffset(sign int) bool {
	var digits token
	if r.next.kind == number {
		digits = r.take()
	}
	r.numbered, r.zoned, r.sign, r.hours, r.minutes = true, true, sign, digits.value, 0
	switch length := len(digits.text); {
	case r.next.text == ":":
		r.minutes = -1
	case length == 3 || length == 4:
		r.hours, r.minutes = digits.value/100, digits.value%100
	default:
		return length == 1 || length == 2
	}
	return true
}
