package intl

import (
	"math"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// widthSuffix is what CLDR adds to a key for a style.
func widthSuffix(style string) string { return strings.TrimPrefix("-"+style, "-long") }

func (e *env) relativeMethods(l locale, o options) realm.Funcs {
	o.only(l, "numberingSystem", "nu", "latn")
	style, numeric := o.oneOf("style", "long", "short", "narrow"), o.oneOf("numeric", "always", "auto")
	numbers := e.numberFormat(locale{Locale: l.Locale}, options{env: e})

	format := func(call goja.FunctionCall) parts {
		value, unit := call.Argument(0).ToFloat(), strings.TrimSuffix(call.Argument(1).String(), "s")
		if math.IsNaN(value) || math.IsInf(value, 0) {
			e.rangeError("Value need to be finite number for Intl.RelativeTimeFormat.prototype.format()")
		}
		phrases := l.Relative(unit + widthSuffix(style))
		if phrases.Future == nil || strings.Contains(unit, "-") {
			e.rangeError("Invalid unit argument for Intl.RelativeTimeFormat.prototype.format() '%s'", call.Argument(1))
		}
		// Within a hundredth of a day from yesterday is still yesterday.
		if hundredths := math.Round(value * 100); numeric == "auto" && math.Abs(value) < 2.1 && math.Mod(hundredths, 100) == 0 {
			if phrase, ok := phrases.Named[strconv.Itoa(int(hundredths/100))]; ok {
				return parts{{kind: literal, text: phrase}}
			}
		}
		forms := phrases.Future
		if math.Signbit(value) {
			forms = phrases.Past
		}
		number, category := numbers.formatCounted(floatDecimal(math.Abs(value)))
		for i := range number {
			number[i].unit = unit
		}
		return fill(forms.For(category), literal, number)
	}
	numbers.mode = "halfEven"
	return realm.Funcs{
		"format":          e.asText(format),
		"formatToParts":   e.asParts(format),
		"resolvedOptions": e.resolved("locale", l.nameWith("nu", "latn"), "style", style, "numeric", numeric, "numberingSystem", "latn"),
	}
}
