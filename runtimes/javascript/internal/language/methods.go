package language

import (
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

// override replaces a method and keeps its length, by which a library curries it.
func override(r *realm.Realm, owner *goja.Object, method string, body func(goja.FunctionCall) goja.Value) {
	function := r.Func(method, body)
	if original, ok := owner.Get(method).(*goja.Object); ok {
		realm.Rethrow(function.DefineDataProperty("length", original.Get("length"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	}
	realm.PutHidden(owner, method, function)
}

// quicken has a method of goja's try a shortcut first, which returns nil where it does not apply.
func quicken(r *realm.Realm, class, method string, shortcut func(goja.FunctionCall) goja.Value) {
	prototype := prototypeOf(r, class)
	if original, ok := direct(prototype.Get(method)); ok && realm.IsNative(prototype.Get(method)) {
		override(r, prototype, method, func(call goja.FunctionCall) goja.Value {
			if result := shortcut(call); result != nil {
				return result
			}
			return original(call)
		})
	}
}

func prototypeOf(r *realm.Realm, class string) *goja.Object {
	return r.Intrinsic(class).Get("prototype").ToObject(r.VM)
}

// forward hands methods of a class over to Intl, which loads when one is first called.
func forward(r *realm.Realm, class string, methods ...string) {
	prototype := prototypeOf(r, class)
	for _, method := range methods {
		var target goja.Value
		realm.PutHidden(prototype, method, r.Func(method, func(call goja.FunctionCall) goja.Value {
			if target == nil {
				target = r.Require("internal/intl").Get("forwarded").ToObject(r.VM).Get(class + "." + method)
			}
			return r.Invoke(target, call.This, call.Arguments...)
		}))
	}
}
