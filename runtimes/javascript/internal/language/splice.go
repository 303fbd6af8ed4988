package language

import (
	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/plain"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// spliceHook keeps a queue from taking quadratic time. goja moves each item as a property.
func spliceHook(r *realm.Realm) *goja.Object {
	quicken(r, "Array", "shift", func(call goja.FunctionCall) goja.Value {
		if removed, ok := plain.Splice(call.This, 0, 1, nil); ok {
			return removed[0]
		}
		return nil
	})
	quicken(r, "Array", "unshift", func(call goja.FunctionCall) goja.Value {
		if _, ok := plain.Splice(call.This, 0, 0, call.Arguments); ok {
			return call.This.ToObject(r.VM).Get("length")
		}
		return nil
	})
	objects := plain.In(r.VM)
	quicken(r, "Array", "splice", func(call goja.FunctionCall) goja.Value {
		start, count := call.Argument(0), call.Argument(1)
		array, ok := call.This.(*goja.Object)
		if !ok || !goja.IsNumber(start) || !goja.IsNumber(count) || !r.Intrinsic("Array").SameAs(array.Get("constructor")) {
			return nil
		}
		if removed, ok := plain.Splice(array, int(start.ToInteger()), int(count.ToInteger()), call.Arguments[2:]); ok {
			return objects.NewArray(removed)
		}
		return nil
	})
	return r.VM.NewObject()
}
