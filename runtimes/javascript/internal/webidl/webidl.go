// Package webidl holds the conventions that the web classes share: how they
// convert arguments, and how they look to for-in and to util.inspect.
package webidl

import (
	_ "embed"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

//go:embed webidl.js
var source string

// Builtin is the module "internal/webidl".
var Builtin = realm.Builtin{Name: "internal/webidl", Source: source, Native: native}

func native(r *realm.Realm) *goja.Object {
	return r.Object(realm.Funcs{
		// A trip through UTF-8 replaces lone surrogates.
		"wellFormed": func(call goja.FunctionCall) goja.Value {
			return r.VM.ToValue(call.Argument(0).String())
		},
		"makeEnumerable": func(call goja.FunctionCall) goja.Value {
			prototype := call.Argument(0).ToObject(r.VM)
			for _, name := range prototype.GetOwnPropertyNames() {
				if name != "constructor" {
					realm.Rethrow(prototype.DefineDataProperty(name, nil, goja.FLAG_NOT_SET, goja.FLAG_NOT_SET, goja.FLAG_TRUE))
				}
			}
			return goja.Undefined()
		},
	})
}
