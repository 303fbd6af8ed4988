// Package intl is the Intl global and the toLocale… methods.
//
// The classes in intl.js are shells. Options are read and text is made here,
// from the data in package cldr, by the algorithms of ECMA-402 and UTS #35 as
// Node 20 applies them. What that data cannot give exactly is a RangeError.
package intl

import (
	_ "embed"
	"sync"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/intl/cldr"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

//go:embed intl.js
var source string

// Builtins are the Intl global, and the methods that the runtime forwards to.
// They are apart so that a toLocaleString need not set up the classes.
var Builtins = []realm.Builtin{
	{Name: "internal/intl", Native: exports, Globals: []string{"Intl"}},
	{Name: "internal/intl/classes", Native: services, Source: source},
}

var sharedData = sync.OnceValue(func() *cldr.Data { return new(cldr.Data) })

// An env is the state of Intl in one realm.
type env struct {
	*realm.Realm
	data *cldr.Data

	// The toLocale… methods build a formatter on every call, often in a loop,
	// so the costly steps of that are remembered.
	locales   map[string]locale
	zones     map[string]*zone
	matchers  map[string]*matcher
	collators map[collation]*collator
}

func newEnv(r *realm.Realm) *env {
	return &env{
		Realm:     r,
		data:      sharedData(),
		locales:   map[string]locale{},
		zones:     map[string]*zone{},
		matchers:  map[string]*matcher{},
		collators: map[collation]*collator{},
	}
}

func exports(r *realm.Realm) *goja.Object {
	e := newEnv(r)
	module := r.Object(realm.Funcs{"zoneName": e.localZoneName})
	realm.Put(module, "forwarded", r.Object(e.forwarded()))
	r.PutLazy(module, "Intl", func() goja.Value { return r.Require("internal/intl/classes") })
	return module
}

// services returns the Go half of the classes. Each constructor takes locales
// and options, and returns the methods of one instance.
func services(r *realm.Realm) *goja.Object {
	e := newEnv(r)
	funcs := realm.Funcs{
		"canonicalLocales": func(call goja.FunctionCall) goja.Value {
			return realm.List(e.Realm, e.canonicalLocales(call.Argument(0)))
		},
		"supportedLocales": e.supportedLocales,
		"supportedValues":  e.supportedValues,
		"describeLocale":   e.describeLocale,
	}
	for name, construct := range map[string]func(locale, options) realm.Funcs{
		"Collator":           e.collatorMethods,
		"DateTimeFormat":     e.dateTimeMethods,
		"DisplayNames":       e.displayNamesMethods,
		"ListFormat":         e.listMethods,
		"NumberFormat":       e.numberMethods,
		"PluralRules":        e.pluralMethods,
		"RelativeTimeFormat": e.relativeMethods,
		"Segmenter":          e.segmenterMethods,
	} {
		funcs[name] = func(call goja.FunctionCall) goja.Value {
			return r.Object(construct(e.resolveLocale(call.Argument(0)), e.options("Intl."+name, call.Argument(1))))
		}
	}
	return r.Object(funcs)
}

func (e *env) rangeError(format string, args ...any) { e.Throw("RangeError", "", format, args...) }
func (e *env) typeError(format string, args ...any)  { e.Throw("TypeError", "", format, args...) }

// unsupported refuses what Node can do and this package cannot.
func (e *env) unsupported(what, instead string) {
	e.rangeError("Intl in sluice does not support %s; %s", what, instead)
}

// record returns an object from alternating names and values, leaving out
// empty strings.
func (e *env) record(pairs ...any) *goja.Object {
	object := e.VM.NewObject()
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			realm.Put(object, pairs[i].(string), e.VM.ToValue(pairs[i+1]))
		}
	}
	return object
}

// resolved returns a resolvedOptions method.
func (e *env) resolved(pairs ...any) func(goja.FunctionCall) goja.Value {
	return func(goja.FunctionCall) goja.Value { return e.record(pairs...) }
}
