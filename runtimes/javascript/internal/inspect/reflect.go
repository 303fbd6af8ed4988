package inspect

import (
	"bytes"
	"reflect"
	"strconv"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// longestListed bounds the lists whose named properties are looked for:
// goja can only list them after making a string of every index.
const longestListed = 1 << 16

func reflectFuncs(r *realm.Realm) *goja.Object {
	object := func(call goja.FunctionCall) *goja.Object { return call.Argument(0).ToObject(r.VM) }
	return r.Object(realm.Funcs{
		"kindOf": func(call goja.FunctionCall) goja.Value {
			if o, ok := call.Argument(0).(*goja.Object); ok {
				return r.VM.ToValue(kindOf(o))
			}
			return goja.Undefined()
		},
		"isLazy": func(call goja.FunctionCall) goja.Value {
			return r.VM.ToValue(r.IsLazy(call.Argument(0)))
		},
		"sameBytes": func(call goja.FunctionCall) goja.Value {
			return r.VM.ToValue(bytes.Equal(r.Bytes(call.Argument(0)), r.Bytes(call.Argument(1))))
		},
		"namedKeys": func(call goja.FunctionCall) goja.Value {
			return realm.List(r, namedKeys(object(call), call.Argument(1).ToBoolean()))
		},
		"promiseParts": func(call goja.FunctionCall) goja.Value {
			promise, _ := object(call).Export().(*goja.Promise)
			if promise.State() == goja.PromiseStatePending {
				return r.VM.NewArray("pending")
			}
			if promise.State() == goja.PromiseStateRejected {
				return r.VM.NewArray("rejected", promise.Result())
			}
			return r.VM.NewArray("fulfilled", promise.Result())
		},
		"proxyParts": func(call goja.FunctionCall) goja.Value {
			proxy, _ := object(call).Export().(goja.Proxy)
			if proxy.Target() == nil {
				return goja.Null()
			}
			return r.VM.NewArray(proxy.Target(), proxy.Handler())
		},
		"peek": func(call goja.FunctionCall) goja.Value { return peek(r, object(call)) },
	})
}

// implementation returns the struct behind an object. goja's API does not tell
// a WeakMap, a generator or a class from its like, but the struct's type does.
func implementation(o *goja.Object) reflect.Value {
	return reflect.Indirect(reflect.ValueOf(o).Elem().Field(0).Elem())
}

// kindOf names what an object is, whatever its prototype and its tag claim.
func kindOf(o *goja.Object) string {
	switch implementation(o).Type().Name() {
	case "proxyObject":
		return "Proxy"
	case "mapObject":
		return "Map"
	case "setObject":
		return "Set"
	case "weakMapObject":
		return "WeakMap"
	case "weakSetObject":
		return "WeakSet"
	case "mapIterObject":
		return "Map Iterator"
	case "setIterObject":
		return "Set Iterator"
	case "generatorObject":
		return "Generator"
	case "Promise":
		return "Promise"
	case "arrayBufferObject":
		return "ArrayBuffer"
	case "dataViewObject":
		return "DataView"
	case "typedArrayObject":
		return "TypedArray"
	case "classFuncObject":
		return "Class"
	case "asyncFuncObject", "asyncMethodFuncObject", "asyncArrowFuncObject":
		return "AsyncFunction"
	case "generatorFuncObject", "generatorMethodFuncObject":
		return "GeneratorFunction"
	case "primitiveValueObject":
		return boxedKind(o)
	}
	switch class := o.ClassName(); class {
	case "Array", "Arguments", "Date", "Error", "Function", "RegExp", "String":
		return class
	}
	return "Object"
}

func boxedKind(o *goja.Object) string {
	switch o.ExportType().Kind() {
	case reflect.Bool:
		return "Boolean"
	case reflect.Int64, reflect.Float64:
		return "Number"
	case reflect.String:
		return "Symbol"
	default:
		return "BigInt"
	}
}

// namedKeys lists the string keys of a list that are not indexes.
func namedKeys(list *goja.Object, hiddenToo bool) []string {
	if last := list.GetIdx(longestListed); last != nil && !goja.IsUndefined(last) {
		return nil
	}
	listKeys := list.Keys
	if hiddenToo {
		listKeys = list.GetOwnPropertyNames
	}
	keys := listKeys()
	first := len(keys)
	for first > 0 && !isIndex(keys[first-1]) {
		first--
	}
	return keys[first:]
}

func isIndex(key string) bool {
	n, err := strconv.ParseUint(key, 10, 32)
	return err == nil && strconv.FormatUint(n, 10) == key
}

// peek returns whether a Map's or a Set's iterator yields pairs, and what it has
// left. The only way to see that is to run it, so its position is put back.
func peek(r *realm.Realm, iterator *goja.Object) goja.Value {
	const yieldsPairs = 2
	state := implementation(iterator)
	var items []any
	if cursor := state.FieldByName("iter"); !cursor.IsNil() {
		defer snapshot(cursor.Elem())()
		defer snapshot(cursor)()
		r.VM.ForOf(iterator, func(item goja.Value) bool {
			items = append(items, item)
			return true
		})
	}
	return r.VM.NewArray(state.FieldByName("kind").Int() == yieldsPairs, r.VM.NewArray(items...))
}

func snapshot(field reflect.Value) (restore func()) {
	place := reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
	saved := reflect.New(field.Type()).Elem()
	saved.Set(place)
	return func() { place.Set(saved) }
}
