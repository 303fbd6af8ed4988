package intl

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja"
)

func (e *env) numberRange(f *numberFormat) func(goja.FunctionCall) parts {
	return func(call goja.FunctionCall) parts {
		if goja.IsUndefined(call.Argument(0)) || goja.IsUndefined(call.Argument(1)) {
			e.typeError("A number range needs a start and an end")
		}
		start, end := toDecimal(call.Argument(0)), toDecimal(call.Argument(1))
		if start.nan || end.nan {
			e.rangeError("A number range cannot start or end at NaN")
		}
		return f.formatRange(start, end)
	}
}

// formatRange writes once what stands around both numbers, unless that is a single character.
func (f *numberFormat) formatRange(start, end decimal) parts {
	first, _ := f.formatCounted(start)
	last, category := f.formatCounted(end)
	if slices.Equal(first, last) {
		return f.withNoun(slices.Concat(parts{{kind: "approximatelySign", text: f.symbols.ApproximatelySign}}, last), category).from("shared")
	}
	prefix, from, suffix := first.affixes()
	otherPrefix, to, otherSuffix := last.affixes()
	around := utf8.RuneCountInString(prefix.String() + suffix.String())
	between := strings.NewReplacer("{0}", "", "{1}", "").Replace(f.data.Range)
	if around < 2 || !slices.Equal(prefix, otherPrefix) || !slices.Equal(suffix, otherSuffix) {
		if prefix, from, to, suffix = nil, first, last, nil; around > 0 {
			between = " " + strings.TrimSpace(between) + " "
		}
	}
	both := slices.Concat(prefix, from.from("startRange"), parts{{kind: literal, text: between}}, to.from("endRange"), suffix)
	return f.withNoun(both, category).from("shared")
}

// affixes splits a formatted number at its first and last digit.
func (p parts) affixes() (prefix, digits, suffix parts) {
	isDigits := func(each part) bool {
		return slices.Contains([]string{"integer", "fraction", "exponentInteger", "infinity"}, each.kind)
	}
	start, end := max(slices.IndexFunc(p, isDigits), 0), len(p)
	for end > start && !isDigits(p[end-1]) {
		end--
	}
	return p[:start], p[start:end], p[end:]
}

// from gives a source to the parts that have none.
func (p parts) from(source string) parts {
	for i := range p {
		if p[i].source == "" {
			p[i].source = source
		}
	}
	return p
}
