// Package assert is Node's assert module.
package assert

import (
	_ "embed"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var (
	//go:embed assert.js
	source string
	//go:embed throws.js
	throwsSource string
	//go:embed message.js
	messageSource string
)

// Builtins are "assert", "assert/strict" and the parts that they load on demand.
var Builtins = []realm.Builtin{
	{Name: "assert", Source: source},
	{Name: "assert/strict", Native: func(r *realm.Realm) *goja.Object {
		return r.Require("assert").Get("strict").ToObject(r.VM)
	}},
	{Name: "internal/assert/throws", Source: throwsSource},
	{Name: "internal/assert/message", Source: messageSource},
}
