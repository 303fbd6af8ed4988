// Package readline is the part of Node's readline module that splits a stream
// into lines. A lambda has no terminal.
package readline

import (
	_ "embed" // for the JavaScript

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

//go:embed readline.js
var source string

// Builtins are the module under both of its names.
var Builtins = []realm.Builtin{
	{Name: "readline", Source: source},
	{Name: "readline/promises", Native: func(r *realm.Realm) *goja.Object { return r.Require("readline") }},
}
