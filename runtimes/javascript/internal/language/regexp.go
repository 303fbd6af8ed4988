package language

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// regExpHook leaves the common patterns to goja, so that they load nothing.
func regExpHook(r *realm.Realm) *goja.Object {
	return r.Func("RegExp", func(call goja.FunctionCall) goja.Value {
		class, pattern, flags := call.Argument(0), call.Argument(1), call.Argument(2)
		plainFlags := goja.IsUndefined(flags) || goja.IsString(flags) && !strings.ContainsAny(flags.String(), "dv")
		if class.SameAs(r.Intrinsic("RegExp")) && (!goja.IsString(pattern) || !plainFlags) {
			return r.Invoke(r.Require("internal/regexp"), goja.Undefined(), pattern, flags)
		}
		object, err := r.VM.New(class, call.Arguments[1:]...)
		realm.Rethrow(err)
		return object
	})
}

func regExpNative(r *realm.Realm) *goja.Object {
	return r.Object(realm.Funcs{"putLazy": func(call goja.FunctionCall) goja.Value {
		fill := call.Argument(2)
		r.PutLazy(call.Argument(0).ToObject(r.VM), call.Argument(1).String(), func() goja.Value { return r.Invoke(fill, goja.Undefined()) })
		return goja.Undefined()
	}})
}
