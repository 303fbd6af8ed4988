package intl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/text/language"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/intl/cldr"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// A locale is what a request for locales came to.
type locale struct {
	cldr.Locale
	name     string
	keywords map[string]string
}

// nameWith returns the name with those keywords that a formatter took up,
// given as alternating keys and the values in force.
func (l locale) nameWith(inForce ...string) string {
	extension := ""
	for i := 0; i+1 < len(inForce); i += 2 {
		if value, ok := l.keywords[inForce[i]]; ok && value == inForce[i+1] {
			extension = joinSubtags(extension, inForce[i], value)
		}
	}
	if extension == "" {
		return l.name
	}
	return l.name + "-u-" + extension
}

func (e *env) canonicalTag(text string) tag {
	t, ok := parseTag(text)
	if !ok {
		e.rangeError("Incorrect locale information provided")
	}
	if _, offered := e.data.Locale(t.baseName()); !offered {
		t.replaceAliases(e.data.Aliases())
	}
	return t
}

func (e *env) canonicalLocales(locales goja.Value) []string {
	if goja.IsUndefined(locales) {
		return nil
	}
	if goja.IsString(locales) {
		return []string{e.canonicalTag(locales.String()).String()}
	}
	list := locales.ToObject(e.VM)
	if list.Get("baseName") != nil { // an Intl.Locale
		return []string{e.canonicalTag(list.String()).String()}
	}
	var tags []string
	for i := range realm.Length(list) {
		item := list.Get(strconv.FormatInt(i, 10))
		if _, isObject := item.(*goja.Object); !isObject && !goja.IsString(item) {
			e.typeError("Language ID should be string or object.")
		}
		if name := e.canonicalTag(item.String()).String(); !slices.Contains(tags, name) {
			tags = append(tags, name)
		}
	}
	return tags
}

// lookup shortens a tag until CLDR knows it, and returns "" if it never does.
func (e *env) lookup(t tag) string {
	name := t.baseName()
	for name != "" {
		if _, offered := e.data.Locale(name); offered || e.data.Knows(name) {
			break
		}
		name = name[:max(0, strings.LastIndexByte(name, '-'))]
	}
	return name
}

// resolveLocale picks the locale that Node would, and throws if that one is not embedded.
func (e *env) resolveLocale(locales goja.Value) locale {
	if !goja.IsString(locales) {
		return e.firstKnown(e.canonicalLocales(locales))
	}
	request := locales.String()
	l, ok := e.locales[request]
	if !ok {
		l = e.firstKnown([]string{request})
		e.locales[request] = l
	}
	return l
}

func (e *env) firstKnown(requested []string) locale {
	for _, request := range requested {
		t := e.canonicalTag(request)
		name := e.lookup(t)
		if name == "" {
			continue
		}
		data, ok := e.data.Locale(name)
		if !ok {
			e.unsupported("the locale "+name, "use one of "+strings.Join(e.data.Offered(), ", "))
		}
		return locale{data, name, t.keywords}
	}
	return locale{Locale: e.data.English(), name: "en-US"}
}

func (e *env) supportedLocales(call goja.FunctionCall) goja.Value {
	return realm.List(e.Realm, slices.DeleteFunc(e.canonicalLocales(call.Argument(0)), func(name string) bool {
		_, offered := e.data.Locale(e.lookup(e.canonicalTag(name)))
		return !offered
	}))
}

// describeLocale returns the properties of new Intl.Locale(tag, options), and
// those of its likeliest script and region.
func (e *env) describeLocale(call goja.FunctionCall) goja.Value {
	t, o := e.canonicalTag(call.Argument(0).String()), e.options("Intl.Locale", call.Argument(1))
	for name, subtag := range map[string]*string{"language": &t.language, "script": &t.script, "region": &t.region} {
		if text, ok := o.text(name); ok {
			*subtag = text
		}
	}
	for name, key := range map[string]string{"calendar": "ca", "caseFirst": "kf", "collation": "co", "hourCycle": "hc", "numberingSystem": "nu", "numeric": "kn"} {
		if text, ok := o.text(name); ok {
			t.keywords[key] = text
		}
	}
	t = e.canonicalTag(t.String())
	numeric, hasNumeric := t.keywords["kn"]

	likely := language.Raw.Make(t.baseName())
	base, _ := likely.Base()
	script, _ := likely.Script()
	region, _ := likely.Region()
	return e.record("tag", t.String(), "baseName", t.baseName(), "language", t.language, "script", t.script, "region", t.region,
		"calendar", t.keywords["ca"], "caseFirst", t.keywords["kf"], "collation", t.keywords["co"], "hourCycle", t.keywords["hc"],
		"numberingSystem", t.keywords["nu"], "numeric", hasNumeric && numeric == "",
		"likely", strings.TrimSuffix(strings.TrimSuffix(joinSubtags(base.String(), script.String(), region.String()), "-ZZ"), "-Zzzz"))
}
