package intl

import (
	"slices"
	"strings"
)

// A precision says how many digits of a number are shown.
type precision struct {
	minInteger                     int
	byFraction, bySignificance     bool
	minFraction, maxFraction       int
	minSignificant, maxSignificant int
	increment                      int
	mode, priority, trailingZeros  string
}

// readPrecision reads the digit options, given the style's usual decimals.
func readPrecision(o options, minFraction, maxFraction int, compact bool) precision {
	const unset = -1
	p := precision{
		minInteger:    o.integer("minimumIntegerDigits", 1, 21, 1),
		priority:      o.oneOf("roundingPriority", "auto", "morePrecision", "lessPrecision"),
		increment:     o.integer("roundingIncrement", 1, 5000, 1),
		trailingZeros: o.oneOf("trailingZeroDisplay", "auto", "stripIfInteger"),
		mode:          o.oneOf("roundingMode", "halfExpand", "ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfTrunc", "halfEven"),
	}
	if p.increment != 1 {
		maxFraction = minFraction
	}
	hasSignificant := o.get("minimumSignificantDigits") != nil || o.get("maximumSignificantDigits") != nil
	hasFraction := o.get("minimumFractionDigits") != nil || o.get("maximumFractionDigits") != nil
	p.bySignificance = hasSignificant || p.priority != "auto"
	p.byFraction = p.priority != "auto" || !hasSignificant && (hasFraction || !compact)

	if p.bySignificance {
		p.minSignificant = o.integer("minimumSignificantDigits", 1, 21, 1)
		p.maxSignificant = o.integer("maximumSignificantDigits", p.minSignificant, 21, 21)
	}
	if p.byFraction {
		p.minFraction = o.integer("minimumFractionDigits", 0, 20, unset)
		p.maxFraction = o.integer("maximumFractionDigits", max(0, p.minFraction), 20, max(maxFraction, p.minFraction))
		if p.minFraction == unset {
			p.minFraction = min(minFraction, p.maxFraction)
		}
	}
	if !p.byFraction && !p.bySignificance {
		p.byFraction, p.bySignificance, p.priority = true, true, "morePrecision"
		p.minSignificant, p.maxSignificant = 1, 2
	}

	switch {
	case p.increment == 1:
	case !slices.Contains([]int{2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000}, p.increment):
		o.env.rangeError("roundingIncrement value is out of range.")
	case p.bySignificance:
		o.env.typeError("RoundingType is not fractionDigits")
	case p.minFraction != p.maxFraction:
		o.env.rangeError("maximumFractionDigits value is out of range.")
	}
	return p
}

// round returns the rounded number, and the fewest decimals to show of it.
func (p precision) round(d decimal) (rounded decimal, decimals int) {
	last, significant := -p.maxFraction, p.bySignificance
	lastSignificant := d.magnitude() - p.maxSignificant + 1
	if p.bySignificance && p.byFraction {
		significant = (lastSignificant <= last) == (p.priority == "morePrecision")
	}
	if significant {
		rounded = d.rounded(lastSignificant, 1, p.mode)
		decimals = max(0, p.minSignificant-rounded.magnitude()-1)
	} else {
		rounded, decimals = d.rounded(last, p.increment, p.mode), p.minFraction
	}
	if p.trailingZeros == "stripIfInteger" && rounded.point >= len(rounded.digits) {
		decimals = 0
	}
	return rounded, decimals
}

// padded returns the digits of a rounded number as they are shown.
func (p precision) padded(d decimal, decimals int) (whole, fraction string) {
	whole, fraction = d.split()
	return zeros(p.minInteger-len(whole)) + whole, fraction + zeros(decimals-len(fraction))
}

func zeros(n int) string { return strings.Repeat("0", max(0, n)) }

// resolved returns the digit options for resolvedOptions.
func (p precision) resolved() []any {
	pairs := []any{"minimumIntegerDigits", p.minInteger}
	if p.bySignificance {
		pairs = append(pairs, "minimumSignificantDigits", p.minSignificant, "maximumSignificantDigits", p.maxSignificant)
	}
	if p.byFraction {
		pairs = append(pairs, "minimumFractionDigits", p.minFraction, "maximumFractionDigits", p.maxFraction)
	}
	return pairs
}
