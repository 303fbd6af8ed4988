package language

import (
	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/plain"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// shiftHook keeps a queue from taking quadratic time. goja reads and writes each item as a property.
func shiftHook(r *realm.Realm) *goja.Object {
	quicken(r, "Array", "shift", func(call goja.FunctionCall) goja.Value { return plain.Shift(call.This) })
	quicken(r, "Array", "unshift", func(call goja.FunctionCall) goja.Value {
		if length, ok := plain.Unshift(call.This, call.Arguments); ok {
			return r.VM.ToValue(length)
		}
		return nil
	})
	return r.VM.NewObject()
}
