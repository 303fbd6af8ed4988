package language

import (
	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// sortHook hides from goja the sign of a comparison's zero, which it takes for
// "less". A descending sort by -(a - b) would reverse the items that tie.
func sortHook(r *realm.Realm) *goja.Object {
	prototype, zero := prototypeOf(r, "Array"), r.VM.ToValue(0)
	for _, method := range []string{"sort", "toSorted"} {
		original, ok := direct(prototype.Get(method))
		if !ok {
			continue
		}
		override(r, prototype, method, func(call goja.FunctionCall) goja.Value {
			if compare, ok := direct(call.Argument(0)); ok {
				call.Arguments = []goja.Value{r.VM.ToValue(func(pair goja.FunctionCall) goja.Value {
					if order := compare(pair).ToNumber(); order.ToFloat() != 0 {
						return order
					}
					return zero
				})}
			}
			return original(call)
		})
	}
	return r.VM.NewObject()
}
