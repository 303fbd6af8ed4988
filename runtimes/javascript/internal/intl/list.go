package intl

import (
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

func (e *env) listMethods(l locale, o options) realm.Funcs {
	kind, style := o.oneOf("type", "conjunction", "disjunction", "unit"), o.oneOf("style", "long", "short", "narrow")
	key := map[string]string{"conjunction": "standard", "disjunction": "or", "unit": "unit"}[kind]
	patterns := l.List(key + widthSuffix(style))

	format := func(call goja.FunctionCall) parts {
		list := call.Argument(0).ToObject(e.VM)
		var out parts
		for i, count := int64(0), realm.Length(list); i < count; i++ {
			item := list.Get(strconv.FormatInt(i, 10))
			if !goja.IsString(item) {
				e.typeError("Iterable yielded %s which is not a string", item)
			}
			pattern := patterns.Middle
			switch {
			case i == 0:
				pattern = "{0}{1}"
			case count == 2:
				pattern = patterns.Two
			case i == 1:
				pattern = patterns.Start
			case i == count-1:
				pattern = patterns.End
			}
			// In every embedded locale, a pattern starts with {0}.
			between, after, _ := strings.Cut(strings.TrimPrefix(pattern, "{0}"), "{1}")
			if l.Language() == "es" {
				between = spanishConjunction(between, strings.ToLower(item.String()))
			}
			out = out.add(literal, between).add("element", item.String()).add(literal, after)
		}
		return out
	}
	return realm.Funcs{
		"format":          e.asText(format),
		"formatToParts":   e.asParts(format),
		"resolvedOptions": e.resolved("locale", l.name, "type", kind, "style", style),
	}
}

// spanishConjunction turns y to e before the sound i, and o to u before the sound o.
func spanishConjunction(word, next string) string {
	starts := func(prefix string) bool { return strings.HasPrefix(next, prefix) }
	switch {
	case word == " y " && (starts("i") || starts("hi") && !starts("hia") && !starts("hie")):
		return " e "
	case word == " o " && (starts("o") || starts("ho") || starts("8") || starts("11 ") || next == "11"):
		return " u "
	}
	return word
}
