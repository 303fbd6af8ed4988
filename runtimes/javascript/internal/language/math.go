package language

import (
	"sync"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/power"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

func amendMath(r *realm.Realm) {
	define := func(name string, f func(goja.FunctionCall) float64) {
		override(r, r.Intrinsic("Math"), name, func(call goja.FunctionCall) goja.Value { return r.VM.ToValue(f(call)) })
	}
	define("pow", func(call goja.FunctionCall) float64 {
		return power.Pow(call.Argument(0).ToFloat(), call.Argument(1).ToFloat())
	})
	define("log2", func(call goja.FunctionCall) float64 { return power.Log2(call.Argument(0).ToFloat()) })
	define("log10", func(call goja.FunctionCall) float64 { return power.Log10(call.Argument(0).ToFloat()) })
}

var operatorProgram = sync.OnceValue(func() *goja.Program { return goja.MustCompile("node:internal/power", "(x, y) => x ** y", true) })

// powerHook leaves all but two numbers to goja.
func powerHook(r *realm.Realm) *goja.Object {
	return r.Func("power", func(call goja.FunctionCall) goja.Value {
		if x, y := call.Argument(0), call.Argument(1); goja.IsNumber(x) && goja.IsNumber(y) {
			return r.VM.ToValue(power.Pow(x.ToFloat(), y.ToFloat()))
		}
		operator, err := r.VM.RunProgram(operatorProgram())
		realm.Rethrow(err)
		return r.Invoke(operator, goja.Undefined(), call.Arguments...)
	})
}
