// Package path is Node's path module, in its POSIX and its Windows flavour.
package path

import (
	"runtime"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// Builtins are "path", "path/posix" and "path/win32".
var Builtins = []realm.Builtin{
	{Name: "path/posix", Native: newPair},
	{Name: "path/win32", Native: func(r *realm.Realm) *goja.Object {
		return r.Require("path/posix").Get("win32").ToObject(r.VM)
	}},
	{Name: "path", Native: func(r *realm.Realm) *goja.Object {
		if runtime.GOOS == "windows" {
			return r.Require("path/win32")
		}
		return r.Require("path/posix")
	}},
}

// newPair builds both flavours, since each names the other, and returns the POSIX one.
func newPair(r *realm.Realm) *goja.Object {
	posix := module{r, flavour{dir: r.Call.Dir}}.exports()
	win32 := module{r, flavour{dir: r.Call.Dir, windows: true}}.exports()
	for _, exports := range []*goja.Object{posix, win32} {
		realm.Put(exports, "win32", win32)
		realm.Put(exports, "posix", posix)
	}
	return posix
}

// A module binds a flavour to a VM.
type module struct {
	realm   *realm.Realm
	flavour flavour
}

func (m module) exports() *goja.Object {
	f, value := m.flavour, m.realm.VM.ToValue
	path := func(call goja.FunctionCall) string { return m.text("path", call.Argument(0)) }
	exports := m.realm.Object(realm.Funcs{
		"normalize":  func(call goja.FunctionCall) goja.Value { return value(f.normalize(path(call))) },
		"isAbsolute": func(call goja.FunctionCall) goja.Value { return value(f.rootOf(path(call)).isAbsolute) },
		"dirname":    func(call goja.FunctionCall) goja.Value { return value(f.dirname(path(call))) },
		"extname":    func(call goja.FunctionCall) goja.Value { return value(extension(f.basename(path(call), ""))) },
		"relative": func(call goja.FunctionCall) goja.Value {
			return value(f.relative(m.text("from", call.Argument(0)), m.text("to", call.Argument(1))))
		},
		"basename":         m.basename,
		"format":           m.format,
		"join":             m.join,
		"matchesGlob":      m.matchesGlob,
		"parse":            m.parse,
		"resolve":          m.resolve,
		"toNamespacedPath": m.toNamespacedPath,
	})
	delimiter := ":"
	if f.windows {
		delimiter = ";"
	}
	realm.Put(exports, "sep", value(f.separator()))
	realm.Put(exports, "delimiter", value(delimiter))
	return exports
}
