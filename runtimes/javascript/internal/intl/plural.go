package intl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/intl/cldr"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// operands are a number as plural rules see it: by the digits that are shown.
type operands struct {
	whole, fraction string
	exponent        int
}

func operandsOf(d decimal, decimals, exponent int) operands {
	scale := max(exponent, 0)
	whole, fraction := d.shifted(scale).split()
	return operands{whole, fraction + zeros(decimals-scale-len(fraction)), exponent}
}

func (n operands) category(rules []cldr.PluralRule) string {
	fails := func(r cldr.Relation) bool { return n.matches(r) == r.Not }
	for _, rule := range rules {
		for _, all := range rule.AnyOf {
			if !slices.ContainsFunc(all, fails) {
				return rule.Category
			}
		}
	}
	return "other"
}

func (n operands) matches(r cldr.Relation) bool {
	var value uint64
	significant := strings.TrimRight(n.fraction, "0")
	switch r.Operand {
	case "n":
		if significant != "" {
			return false
		}
		value = lastDigits(n.whole)
	case "i":
		value = lastDigits(n.whole)
	case "v":
		value = uint64(len(n.fraction))
	case "f":
		value = lastDigits(n.fraction)
	case "t":
		value = lastDigits(significant)
	case "e":
		value = uint64(max(n.exponent, -n.exponent))
	}
	if r.Modulus != 0 {
		value %= r.Modulus
	}
	return slices.ContainsFunc(r.Ranges, func(span [2]uint64) bool { return span[0] <= value && value <= span[1] })
}

// lastDigits reads as many digits as fit, which are all that any rule looks at.
func lastDigits(digits string) uint64 {
	n, _ := strconv.ParseUint(digits[max(0, len(digits)-18):], 10, 64) // 0 if there are none
	return n
}

func (e *env) pluralMethods(l locale, o options) realm.Funcs {
	kind, rules := o.oneOf("type", "cardinal", "ordinal"), l.Numbers().Cardinal
	if kind == "ordinal" {
		rules = l.Numbers().Ordinal
	}
	p := readPrecision(o, 0, 3, false)
	categories := []string{}
	for _, rule := range rules {
		categories = append(categories, rule.Category)
	}
	slices.Sort(categories)
	categories = append(categories, "other")
	name := l.Language()
	if l.ID == "pt-PT" { // the one region with rules of its own
		name = l.ID
	}
	return realm.Funcs{
		"select": func(call goja.FunctionCall) goja.Value {
			d := floatDecimal(call.Argument(0).ToFloat())
			if d.nan || d.infinite {
				return e.VM.ToValue("other")
			}
			d, decimals := p.round(d)
			return e.VM.ToValue(operandsOf(d, decimals, 0).category(rules))
		},
		"resolvedOptions": func(goja.FunctionCall) goja.Value {
			return e.record(slices.Concat([]any{"locale", name, "type", kind}, p.resolved(), []any{"pluralCategories", realm.List(e.Realm, categories)})...)
		},
	}
}
