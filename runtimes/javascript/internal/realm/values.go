package realm

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

// Funcs is a table of native functions by name.
type Funcs map[string]func(goja.FunctionCall) goja.Value

// Object returns a plain object that holds the functions.
func (r *Realm) Object(funcs Funcs) *goja.Object {
	object := r.VM.NewObject()
	for _, name := range slices.Sorted(maps.Keys(funcs)) {
		Put(object, name, r.Func(name, funcs[name]))
	}
	return object
}

// List returns an array of the items.
func List[T any](r *Realm, items []T) *goja.Object {
	boxed := make([]any, len(items))
	for i, item := range items {
		boxed[i] = item
	}
	return r.VM.NewArray(boxed...)
}

// Length returns the length of an array, or of what passes for one.
func Length(list *goja.Object) int64 {
	if length := list.Get("length"); length != nil {
		return length.ToInteger()
	}
	return 0
}

// Func returns a function that bears a name, where goja would show that of the Go function.
func (r *Realm) Func(name string, f func(goja.FunctionCall) goja.Value) *goja.Object {
	function := r.VM.ToValue(f).(*goja.Object)
	Rethrow(function.DefineDataProperty("name", r.VM.ToValue(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	return function
}

// IsNative reports that a method has not been replaced by a script's.
func IsNative(method goja.Value) bool {
	return method != nil && strings.HasSuffix(method.String(), "{ [native code] }")
}

// Put defines a plain property, as an object literal would.
func Put(object *goja.Object, name string, value goja.Value) {
	Rethrow(object.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE))
}

// PutHidden defines a property that is not enumerable, as a class does its methods.
func PutHidden(object *goja.Object, name string, value goja.Value) {
	Rethrow(object.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// PutLazy defines a property that calls fill when it is first read, and is a plain one from then on.
func (r *Realm) PutLazy(object *goja.Object, name string, fill func() goja.Value) {
	var value goja.Value
	// One function is both getter and setter, since each costs a microsecond.
	accessor := r.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		if len(call.Arguments) > 0 {
			if receiver, ok := call.This.(*goja.Object); ok {
				_ = receiver.DefineDataProperty(name, call.Arguments[0], goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
			}
			return goja.Undefined()
		}
		if value == nil {
			value = fill()
			// This fails on a frozen object, which keeps the accessor.
			_ = object.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
		}
		return value
	}).(*goja.Object)
	if r.lazy == nil {
		r.lazy = map[*goja.Object]struct{}{}
	}
	r.lazy[accessor] = struct{}{}
	Rethrow(object.DefineAccessorProperty(name, accessor, accessor, goja.FLAG_TRUE, goja.FLAG_TRUE))
}

// IsLazy reports whether getter stands in for a plain property that the
// runtime fills on first use, which inspection should show as its value.
func (r *Realm) IsLazy(getter goja.Value) bool {
	function, _ := getter.(*goja.Object)
	_, ok := r.lazy[function]
	return ok
}

// Invoke calls a function, and lets what it throws pass on.
func (r *Realm) Invoke(function, this goja.Value, args ...goja.Value) goja.Value {
	call, ok := goja.AssertFunction(function)
	if !ok {
		r.Throw("TypeError", "", "%v is not a function", function)
	}
	result, err := call(this, args...)
	Rethrow(err)
	return result
}

// Rethrow throws again what a call into goja returned as its error, if anything.
func Rethrow(err error) {
	if err != nil {
		panic(err)
	}
}

// Bytes returns the memory of an ArrayBuffer, a typed array or a DataView,
// without copying, and throws a TypeError for any other value.
func (r *Realm) Bytes(value goja.Value) []byte {
	if object, ok := value.(*goja.Object); ok {
		switch object.ExportType() {
		case reflect.TypeFor[goja.ArrayBuffer]():
			return object.Export().(goja.ArrayBuffer).Bytes()
		case reflect.TypeFor[[]byte]():
			if data, ok := object.Export().([]byte); ok {
				return data
			}
		}
		var data []byte
		isView := r.Intrinsic("ArrayBuffer").Get("isView")
		if r.Invoke(isView, goja.Undefined(), object).ToBoolean() && r.VM.ExportTo(object, &data) == nil {
			return data
		}
	}
	r.Throw("TypeError", "ERR_INVALID_ARG_TYPE", "The argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView")
	return nil
}

// NewBytes returns an ArrayBuffer that takes over data.
func (r *Realm) NewBytes(data []byte) goja.Value {
	if data == nil {
		data = []byte{} // to goja, nil is a detached buffer
	}
	return r.VM.ToValue(r.VM.NewArrayBuffer(data))
}
