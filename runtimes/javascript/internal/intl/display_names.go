package intl

import (
	"cmp"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// displayNames is an Intl.DisplayNames.
type displayNames struct {
	locale
	env                          *env
	kind, style, languageDisplay string
}

func (e *env) displayNamesMethods(l locale, o options) realm.Funcs {
	d := displayNames{locale: l, env: e, style: o.oneOf("style", "long", "short", "narrow")}
	switch d.kind = o.choice("type", "", "language", "region", "script", "currency", "calendar", "dateTimeField"); d.kind {
	case "":
		e.typeError("invalid_argument")
	case "calendar", "dateTimeField":
		e.unsupported("display names of the type "+d.kind, "use language, region, script or currency")
	case "language":
		d.languageDisplay = o.oneOf("languageDisplay", "dialect", "standard")
	}
	fallback := o.oneOf("fallback", "code", "none")
	return realm.Funcs{
		"of": func(call goja.FunctionCall) goja.Value {
			name, code := d.of(call.Argument(0).String())
			if name == "" && fallback == "none" {
				return goja.Undefined()
			}
			return e.VM.ToValue(cmp.Or(name, code))
		},
		"resolvedOptions": e.resolved("locale", l.name, "style", d.style, "type", d.kind, "fallback", fallback, "languageDisplay", d.languageDisplay),
	}
}

// of returns the name of a code, if it has one, and what stands in for it if not.
func (d displayNames) of(code string) (name, fallback string) {
	switch lower := strings.ToLower(code); {
	case d.kind == "language":
		if t, ok := parseTag(code); ok && len(t.keywords)+len(t.extensions) == 0 {
			return d.language(d.env.canonicalTag(code))
		}
	case d.kind == "region" && isRegion(lower):
		return d.lookup("region", cmp.Or(d.env.data.Aliases().Region[code], code)), code
	case d.kind == "script" && isScript(lower):
		return d.lookup("script", code), code
	case d.kind == "currency" && spelled(lower, letters, 3, 3):
		return d.lookup("currency", strings.ToUpper(code)), code
	}
	d.env.rangeError("invalid_argument")
	return "", ""
}

func (d displayNames) lookup(kind, code string) string {
	names := d.DisplayNames()
	if short := names.Short[kind][code]; short != "" && d.style != "long" {
		return short
	}
	return names.Long[kind][code]
}

// language names a tag, as "Swiss French" or as "French (Switzerland)".
func (d displayNames) language(t tag) (name, fallback string) {
	if len(t.variants) > 0 {
		d.env.unsupported("the display name of "+t.String(), "leave out the variant")
	}
	name = d.lookup("language", t.language)
	if d.languageDisplay == "dialect" {
		for _, named := range []tag{t, {region: t.region}} {
			if dialect := d.lookup("language", joinSubtags(t.language, named.script, named.region)); dialect != "" && named.script+named.region != "" {
				name, t.script, t.region = dialect, strings.TrimPrefix(t.script, named.script), strings.TrimPrefix(t.region, named.region)
				break
			}
		}
	}
	names, known, details := d.DisplayNames(), name != "", ""
	for _, subtag := range [][2]string{{"script", t.script}, {"region", t.region}} {
		if subtag[1] == "" {
			continue
		}
		detail := d.lookup(subtag[0], subtag[1])
		known = known && detail != ""
		detail = strings.NewReplacer("(", "[", ")", "]", "（", "［", "）", "］").Replace(cmp.Or(detail, subtag[1]))
		if details != "" {
			detail = fillText(names.Separator, details, detail)
		}
		details = detail
	}
	if name = cmp.Or(name, t.language); details != "" {
		name = fillText(names.Pattern, name, details)
	}
	if !known {
		return "", name
	}
	return name, name
}
