// Package timers is the modules timers and timers/promises, and the globals for timers.
package timers

import (
	_ "embed"
	"time"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var (
	//go:embed timers.js
	source string
	//go:embed promises.js
	promisesSource string
)

// Builtins are the modules "timers" and "timers/promises".
var Builtins = []realm.Builtin{
	{
		Name:    "timers",
		Globals: []string{"setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate", "queueMicrotask"},
		Source:  source,
		Native:  native,
	},
	{Name: "timers/promises", Source: promisesSource},
}

// native hands out numbers for timers, so that no Go value reaches a script.
func native(r *realm.Realm) *goja.Object {
	waiting := map[int64]*realm.Timer{}
	var last int64
	start := func(callback goja.Value, schedule func(func()) *realm.Timer) goja.Value {
		last++
		id := last
		waiting[id] = schedule(func() {
			delete(waiting, id)
			r.Invoke(callback, goja.Undefined())
		})
		return r.VM.ToValue(id)
	}
	return r.Object(realm.Funcs{
		"after": func(call goja.FunctionCall) goja.Value {
			delay := time.Duration(call.Argument(0).ToInteger()) * time.Millisecond
			return start(call.Argument(1), func(f func()) *realm.Timer { return r.After(delay, f) })
		},
		"immediately": func(call goja.FunctionCall) goja.Value {
			return start(call.Argument(0), r.Immediately)
		},
		"cancel": func(call goja.FunctionCall) goja.Value {
			if timer := waiting[call.Argument(0).ToInteger()]; timer != nil {
				r.Cancel(timer)
				delete(waiting, call.Argument(0).ToInteger())
			}
			return goja.Undefined()
		},
		"hold": func(call goja.FunctionCall) goja.Value {
			if timer := waiting[call.Argument(0).ToInteger()]; timer != nil {
				r.Hold(timer, call.Argument(1).ToBoolean())
			}
			return goja.Undefined()
		},
		"fail": func(call goja.FunctionCall) goja.Value {
			r.Fail(call.Argument(0))
			return goja.Undefined()
		},
	})
}
