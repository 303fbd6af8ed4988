package intl

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const noBreakSpace = "\u00a0"

func (f *numberFormat) format(d decimal) parts {
	return f.withNoun(f.formatCounted(d))
}

// withNoun adds the unit or the currency's name, if there is one.
func (f *numberFormat) withNoun(number parts, category string) parts {
	switch {
	case f.measure != nil:
		return fill(f.measure.For(category), "unit", number)
	case f.currencyDisplay == "name":
		name := cmp.Or(f.CurrencyName(f.currency).For(category), f.currency)
		return fill(cmp.Or(f.data.CurrencyName.For(category), "{0} {1}"), literal, number, parts{{kind: "currency", text: name}})
	}
	return number
}

// formatCounted returns the number with its sign and symbol, and the plural
// category of the noun that would follow.
func (f *numberFormat) formatCounted(d decimal) (number parts, category string) {
	if f.style == "percent" {
		d = d.shifted(2)
	}
	if d.nan {
		return f.withAffixes(f.pattern, d, parts{{kind: "nan", text: f.symbols.NaN}}), "other"
	}
	if d.infinite {
		return f.withAffixes(f.pattern, d, parts{{kind: "infinity", text: f.symbols.Infinity}}), "other"
	}

	exponent := f.exponentFor(d.magnitude())
	shown, decimals := f.round(d.shifted(-exponent))
	magnitude := shown.magnitude() + exponent
	if carried := f.exponentFor(magnitude); carried != exponent && !shown.isZero() { // 999,999 is 1M, not 1000K
		shown, decimals = f.round(shown.shifted(exponent - carried))
		exponent = carried
	}

	whole, fraction := f.padded(shown, decimals)
	number = f.grouped(whole)
	if fraction != "" {
		number = number.add("decimal", f.symbols.Decimal).add("fraction", fraction)
	}
	pattern := f.pattern
	switch {
	case f.notation == "scientific" || f.notation == "engineering":
		number = number.add("exponentSeparator", f.symbols.Exponential)
		if exponent < 0 {
			number = number.add("exponentMinusSign", f.symbols.MinusSign)
		}
		number = number.add("exponentInteger", strconv.Itoa(max(exponent, -exponent)))
	case exponent != 0:
		forms := f.compact[min(magnitude, len(f.compact)-1)]
		pattern = forms.For(operandsOf(shown, decimals, 0).category(f.data.Cardinal))
		if exactlyOne, ok := forms["1"]; ok && shown.digits == "1" && shown.point == 1 && fraction == "" && !shown.negative {
			pattern = exactlyOne
		}
	}
	return f.withAffixes(pattern, shown, number), operandsOf(shown, decimals, exponent).category(f.data.Cardinal)
}

// exponentFor returns the power of ten that the notation takes out of a number.
func (f *numberFormat) exponentFor(magnitude int) int {
	switch f.notation {
	case "scientific":
		return magnitude
	case "engineering":
		return magnitude - (magnitude%3+3)%3
	case "compact":
		magnitude = min(max(magnitude, 0), len(f.compact)-1)
		if pattern, _, _ := strings.Cut(f.compact[magnitude]["other"], ";"); pattern != "" && pattern != "0" {
			return magnitude + 1 - strings.Count(pattern, "0")
		}
	}
	return 0
}

func (f *numberFormat) grouped(whole string) parts {
	const lastGroup = 3
	size, minimum := 3, 1
	if strings.Contains(f.pattern, ",##,") { // lakhs and crores
		size = 2
	}
	switch f.grouping {
	case "":
		minimum = len(whole)
	case "auto":
		minimum = f.data.MinimumGrouping
	case "min2":
		minimum = 2
	}
	out := make(parts, 0, 8)
	if len(whole) >= lastGroup+minimum {
		for n := (len(whole)-lastGroup-1)%size + 1; len(whole) > lastGroup; n = size {
			out, whole = out.add("integer", whole[:n]).add("group", f.symbols.Group), whole[n:]
		}
	}
	return out.add("integer", whole)
}

// sign returns "-", "+" or nothing.
func (f *numberFormat) sign(d decimal) string {
	switch display := f.signDisplay; {
	case display == "never", (d.isZero() || d.nan) && (display == "exceptZero" || display == "negative"):
		return ""
	case d.negative:
		return "-"
	case display == "always" || display == "exceptZero":
		return "+"
	}
	return ""
}

// withAffixes puts digits between the prefix and the suffix of a pattern such
// as "¤#,##0.00;(¤#,##0.00)".
func (f *numberFormat) withAffixes(pattern string, d decimal, digits parts) parts {
	pattern, negative, _ := strings.Cut(pattern, ";")
	switch sign := f.sign(d); {
	case sign == "-" && negative != "":
		pattern = negative
	case sign == "+" && strings.Contains(negative, "-"):
		pattern = strings.Replace(negative, "-", "+", 1)
	default:
		pattern = sign + pattern
	}
	first, last := strings.IndexAny(pattern, "#0"), strings.LastIndexAny(pattern, "#0")
	if first < 0 { // a word stands for the number, as "mille" does
		return f.addAffix(nil, pattern)
	}
	prefix, suffix := pattern[:first], pattern[last+1:]

	// A symbol such as CHF keeps its distance from a digit, and one such as $ does not.
	finite := !d.nan && !d.infinite
	if edge, _ := utf8.DecodeLastRuneInString(f.symbol); finite && strings.HasSuffix(prefix, "¤") && !unicode.IsSymbol(edge) {
		prefix += noBreakSpace
	}
	if edge, _ := utf8.DecodeRuneInString(f.symbol); finite && strings.HasPrefix(suffix, "¤") && !unicode.IsSymbol(edge) {
		suffix = noBreakSpace + suffix
	}
	return f.addAffix(f.addAffix(make(parts, 0, len(digits)+4), prefix).concat(digits), suffix)
}

func (f *numberFormat) addAffix(out parts, affix string) parts {
	for affix != "" {
		end := strings.IndexAny(affix, "¤%+-()")
		if end < 0 {
			end = len(affix)
		}
		if end > 0 {
			out, affix = out.addWord("compact", strings.ReplaceAll(affix[:end], "'", "")), affix[end:]
			continue
		}
		symbol, size := utf8.DecodeRuneInString(affix)
		out, affix = out.add(f.special(symbol)), affix[size:]
	}
	return out
}

func (f *numberFormat) special(symbol rune) (kind, text string) {
	switch symbol {
	case '¤':
		return "currency", f.symbol
	case '+':
		return "plusSign", f.symbols.PlusSign
	case '-':
		return "minusSign", f.symbols.MinusSign
	case '%':
		if f.style == "unit" {
			return "unit", f.symbols.PercentSign
		}
		return "percentSign", f.symbols.PercentSign
	}
	return literal, string(symbol)
}
