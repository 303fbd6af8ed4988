package intl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/intl/cldr"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// A numberFormat is an Intl.NumberFormat. Options that its style or notation
// ignores are empty.
type numberFormat struct {
	locale
	precision
	style, notation, compactDisplay, signDisplay string
	currency, currencyDisplay, currencySign      string
	unit, unitDisplay                            string
	grouping                                     string // empty for none

	data    *cldr.Numbers
	symbols cldr.Symbols
	pattern string
	symbol  string       // of the currency
	compact []cldr.Forms // patterns by magnitude
	measure cldr.Forms   // patterns that add the unit
}

func (e *env) numberFormat(l locale, o options) *numberFormat {
	o.only(l, "numberingSystem", "nu", "latn")
	f := &numberFormat{locale: l, data: l.Numbers(), style: o.oneOf("style", "decimal", "percent", "currency", "unit")}
	f.symbols, f.pattern = f.data.Symbols, f.data.Patterns["decimal"]
	f.notation = o.oneOf("notation", "standard", "scientific", "engineering", "compact")
	f.signDisplay = o.oneOf("signDisplay", "auto", "never", "always", "exceptZero", "negative")
	compact := f.notation == "compact"
	if display := o.oneOf("compactDisplay", "short", "long"); compact {
		f.compactDisplay, f.compact = display, f.data.Compact[display]
	}
	f.grouping = readGrouping(o, compact)

	minFraction, maxFraction := 0, 3
	switch f.style {
	case "currency":
		f.readCurrency(o)
		minFraction = e.data.CurrencyDigits(f.currency)
		maxFraction = minFraction
	case "unit":
		f.readUnit(o)
	case "percent":
		maxFraction = 0
		if compact {
			f.measure = l.Units("short")["percent"].Forms
		} else {
			f.pattern = f.data.Patterns["percent"]
		}
	}
	f.precision = readPrecision(o, minFraction, maxFraction, compact)
	return f
}

func readGrouping(o options, compact bool) string {
	usual := "auto"
	if compact {
		usual = "min2"
	}
	switch value := o.get("useGrouping"); {
	case value == nil:
		return usual
	case !value.ToBoolean():
		return ""
	case value.Export() == true:
		return "always"
	case value.String() == "true" || value.String() == "false":
		return usual
	}
	return o.oneOf("useGrouping", "auto", "always", "min2")
}

func (f *numberFormat) readCurrency(o options) {
	code, ok := o.text("currency")
	if !ok {
		o.env.typeError("Currency code is required with currency style.")
	}
	if !spelled(strings.ToLower(code), letters, 3, 3) {
		o.env.rangeError("Invalid currency code : %s", code)
	}
	f.currency = strings.ToUpper(code)
	f.currencyDisplay = o.oneOf("currencyDisplay", "symbol", "narrowSymbol", "code", "name")
	f.currencySign = o.oneOf("currencySign", "standard", "accounting")

	own := f.Currency(f.currency)
	f.symbols.Decimal = cmp.Or(own.Decimal, f.symbols.CurrencyDecimal, f.symbols.Decimal)
	f.symbols.Group = cmp.Or(own.Group, f.symbols.CurrencyGroup, f.symbols.Group)
	switch f.currencyDisplay {
	case "name":
		return
	case "symbol":
		f.symbol = cmp.Or(own.Symbol, f.currency)
	case "narrowSymbol":
		f.symbol = cmp.Or(own.Narrow, own.Symbol, f.currency)
	case "code":
		f.symbol = f.currency
	}
	usual := f.data.Patterns[f.currencySign]
	if f.signDisplay == "never" {
		usual = f.data.Patterns["standard"]
	}
	f.pattern = cmp.Or(own.Pattern, usual)
	if f.compact != nil {
		f.compact = f.data.Compact["currency"]
	}
}

func (f *numberFormat) readUnit(o options) {
	var ok bool
	if f.unit, ok = o.text("unit"); !ok {
		o.env.typeError("Unit is required with unit style.")
	}
	f.unitDisplay = o.oneOf("unitDisplay", "short", "narrow", "long")
	if f.unit == "percent" && f.unitDisplay != "long" && f.compact == nil {
		f.pattern = f.data.Patterns["percent"]
		return
	}
	units := f.Units(f.unitDisplay)
	if f.measure = units[f.unit].Forms; f.measure != nil {
		return
	}
	above, below, _ := strings.Cut(f.unit, "-per-")
	if units[above].Forms == nil || units[below].Forms == nil || strings.Contains(below, "-per-") {
		o.env.rangeError("Invalid unit argument for %s '%s'", o.owner, f.unit)
	}
	per := units[below].Per
	if per == "" {
		name := strings.TrimSpace(strings.Replace(units[below].Forms.For("one"), "{0}", "", 1))
		per = strings.Replace(units["per"].Per, "{1}", name, 1)
	}
	f.measure = cldr.Forms{}
	for category, pattern := range units[above].Forms {
		f.measure[category] = strings.Replace(per, "{0}", pattern, 1)
	}
}

func (e *env) numberMethods(l locale, o options) realm.Funcs {
	f := e.numberFormat(l, o)
	format := func(call goja.FunctionCall) parts { return f.format(toDecimal(call.Argument(0))) }
	var grouping any = f.grouping
	if f.grouping == "" {
		grouping = false
	}
	return realm.Funcs{
		"format":             e.asText(format),
		"formatToParts":      e.asParts(format),
		"formatRange":        e.asText(e.numberRange(f)),
		"formatRangeToParts": e.asParts(e.numberRange(f)),
		"resolvedOptions": e.resolved(slices.Concat([]any{
			"locale", l.nameWith("nu", "latn"), "numberingSystem", "latn", "style", f.style,
			"currency", f.currency, "currencyDisplay", f.currencyDisplay, "currencySign", f.currencySign,
			"unit", f.unit, "unitDisplay", f.unitDisplay,
		}, f.resolved(), []any{
			"useGrouping", grouping, "notation", f.notation, "compactDisplay", f.compactDisplay, "signDisplay", f.signDisplay,
			"roundingMode", f.mode, "roundingIncrement", f.increment, "trailingZeroDisplay", f.trailingZeros, "roundingPriority", f.priority,
		})...),
	}
}
