package language

import (
	"math"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// direct returns a function in the form that is cheapest to call.
func direct(value goja.Value) (function func(goja.FunctionCall) goja.Value, ok bool) {
	if _, ok = goja.AssertFunction(value); ok {
		function, ok = value.Export().(func(goja.FunctionCall) goja.Value)
	}
	return function, ok
}

// isNative reports that a method has not been replaced by a script's.
func isNative(method goja.Value) bool {
	return method != nil && strings.HasSuffix(method.String(), "{ [native code] }")
}

// quicken has a method of goja's try a shortcut first, which returns nil where it does not apply.
func quicken(r *realm.Realm, class, method string, shortcut func(goja.FunctionCall) goja.Value) {
	prototype := prototypeOf(r, class)
	if original, ok := direct(prototype.Get(method)); ok && isNative(prototype.Get(method)) {
		realm.PutHidden(prototype, method, r.Func(method, func(call goja.FunctionCall) goja.Value {
			if result := shortcut(call); result != nil {
				return result
			}
			return original(call)
		}))
	}
}

// sortHook hides from goja the sign of a comparison's zero, which it takes for
// "less". A descending sort by -(a - b) would reverse the items that tie.
func sortHook(r *realm.Realm) *goja.Object {
	prototype, zero := prototypeOf(r, "Array"), r.VM.ToValue(0)
	for _, method := range []string{"sort", "toSorted"} {
		original, ok := direct(prototype.Get(method))
		if !ok {
			continue
		}
		realm.PutHidden(prototype, method, r.Func(method, func(call goja.FunctionCall) goja.Value {
			if compare, ok := direct(call.Argument(0)); ok {
				call.Arguments = []goja.Value{r.VM.ToValue(func(pair goja.FunctionCall) goja.Value {
					if order := compare(pair).ToNumber(); order.ToFloat() != 0 {
						return order
					}
					return zero
				})}
			}
			return original(call)
		}))
	}
	return r.VM.NewObject()
}

// dateHook makes a timestamp in a string an invalid date. goja would read a
// year from some of its digits.
func dateHook(r *realm.Realm) *goja.Object {
	return r.Func("date", func(call goja.FunctionCall) goja.Value {
		value := call.Argument(1)
		if !goja.IsString(value) || !call.Argument(0).SameAs(r.Intrinsic("Date")) {
			return value
		}
		whole, _, _ := strings.Cut(strings.TrimLeft(strings.TrimSpace(value.String()), "0"), ".")
		if len(whole) >= 10 && strings.Trim(whole, "0123456789") == "" {
			return r.VM.ToValue("")
		}
		return value
	})
}

// log10 is exact for powers of ten, where Go's falls just short for some, and
// the floor of it would miscount their digits.
func log10(x float64) float64 {
	result := math.Log10(x)
	if whole := math.Round(result); whole != result && math.Abs(whole-result) < 1e-12 {
		if power, err := strconv.ParseFloat("1e"+strconv.Itoa(int(whole)), 64); err == nil && power == x {
			return whole
		}
	}
	return result
}
