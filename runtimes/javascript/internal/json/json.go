// Package json is JSON.parse and JSON.stringify. Unlike goja's, they keep lone
// surrogates, fail in V8's words and bound the depth of nesting.
package json

import (
	"reflect"
	"strconv"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// deepest bounds the nesting where the call does not, to spare Go's stack.
const deepest = 100_000

// Install puts the two functions on the realm's JSON object.
func Install(r *realm.Realm) {
	object := r.Intrinsic("JSON")
	realm.PutHidden(object, "parse", r.Func("parse", func(call goja.FunctionCall) goja.Value {
		value := Parse(r, encode(toString(r, call.Argument(0))))
		if _, ok := goja.AssertFunction(call.Argument(1)); !ok {
			return value
		}
		holder := r.VM.NewObject()
		realm.Put(holder, "", value)
		return revive(r, call.Argument(1), holder, "", 0)
	}))
	realm.PutHidden(object, "stringify", r.Func("stringify", func(call goja.FunctionCall) goja.Value {
		p := printer{r: r, output: output{gap: gapOf(r, call.Argument(2))}}
		p.setReplacer(call.Argument(1))
		if text, ok := p.print(call.Argument(0)); ok {
			return r.VM.ToValue(text)
		}
		return goja.Undefined()
	}))
	// Node 20 has neither, and they work with goja's stringify alone.
	realm.Rethrow(object.Delete("rawJSON"))
	realm.Rethrow(object.Delete("isRawJSON"))
}

func nestingLimit(r *realm.Realm) int {
	if limit := r.Call.Limits.Nesting; limit > 0 && limit < deepest {
		return int(limit)
	}
	return deepest
}

func checkDepth(r *realm.Realm, depth int) {
	if limit := nestingLimit(r); depth > limit {
		panic(r.NewError(runtimes.Errorf(runtimes.KindLimit, "JSON is nested more than %d levels deep", limit).
			WithHint("raise the limit with --max-nesting")))
	}
}

func revive(r *realm.Realm, reviver goja.Value, holder *goja.Object, key string, depth int) goja.Value {
	checkDepth(r, depth)
	value := orUndefined(holder.Get(key))
	if object, ok := value.(*goja.Object); ok {
		var keys []string
		if isArray(object) {
			for i := range realm.Length(object) {
				keys = append(keys, strconv.FormatInt(i, 10))
			}
		} else {
			keys = object.Keys()
		}
		for _, name := range keys {
			// The language ignores a failure of either, as on an object that the reviver froze.
			if revived := revive(r, reviver, object, name, depth+1); goja.IsUndefined(revived) {
				_ = object.Delete(name)
			} else {
				_ = object.DefineDataProperty(name, revived, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
			}
		}
	}
	return r.Invoke(reviver, holder, r.VM.ToValue(key), value)
}

func orUndefined(value goja.Value) goja.Value {
	if value == nil {
		return goja.Undefined()
	}
	return value
}

func isArray(object *goja.Object) bool {
	for object.ClassName() != "Array" && object.ExportType() == reflect.TypeFor[goja.Proxy]() {
		if object = object.Export().(goja.Proxy).Target(); object == nil {
			return false
		}
	}
	return object.ClassName() == "Array"
}

func toString(r *realm.Realm, value goja.Value) goja.String {
	if text, ok := value.ToString().(goja.String); ok {
		return text
	}
	return r.VM.ToValue(value.String()).(goja.String)
}
