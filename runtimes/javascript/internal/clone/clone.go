// Package clone is structuredClone. Plain objects and arrays, which are most
// of what scripts copy, are walked in Go; clone.js knows all other kinds.
package clone

import (
	_ "embed"
	"reflect"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

//go:embed clone.js
var source string

// Builtin is the module "internal/clone".
var Builtin = realm.Builtin{Name: "internal/clone", Globals: []string{"structuredClone"}, Source: source, Native: native}

// maxDepth keeps a long chain of objects from exhausting the Go stack.
const maxDepth = 10_000

func native(r *realm.Realm) *goja.Object {
	return r.Object(realm.Funcs{
		// (value, copySpecial) → the copy
		"clone": func(call goja.FunctionCall) goja.Value {
			c := &cloner{
				realm:          r,
				plainPrototype: r.VM.NewObject().Prototype(),
				copies:         map[*goja.Object]goja.Value{},
				copySpecial:    call.Argument(1),
			}
			c.tools = r.Object(realm.Funcs{
				"clone": func(call goja.FunctionCall) goja.Value { return c.clone(call.Argument(0)) },
				"remember": func(call goja.FunctionCall) goja.Value {
					c.copies[call.Argument(0).ToObject(r.VM)] = call.Argument(1)
					return call.Argument(1)
				},
			})
			return c.clone(call.Argument(0))
		},
		"isProxy": func(call goja.FunctionCall) goja.Value {
			return r.VM.ToValue(isProxy(call.Argument(0)))
		},
		"detach": func(call goja.FunctionCall) goja.Value {
			buffer, ok := call.Argument(0).Export().(goja.ArrayBuffer)
			return r.VM.ToValue(ok && buffer.Detach())
		},
	})
}

func isProxy(value goja.Value) bool { return value.ExportType() == reflect.TypeFor[goja.Proxy]() }

type cloner struct {
	realm          *realm.Realm
	plainPrototype *goja.Object
	copies         map[*goja.Object]goja.Value
	depth          int

	// copySpecial takes a value and the tools. It returns the copy, or
	// undefined for an object that is no more than its properties.
	copySpecial goja.Value
	tools       *goja.Object
}

func (c *cloner) clone(value goja.Value) goja.Value {
	if _, ok := value.(*goja.Symbol); ok {
		return c.special(value)
	}
	object, ok := value.(*goja.Object)
	if !ok {
		return value
	}
	if known, ok := c.copies[object]; ok {
		return known
	}
	if c.depth++; c.depth > maxDepth {
		c.realm.Throw("RangeError", "", "Maximum call stack size exceeded")
	}
	c.copies[object] = c.cloneObject(object)
	c.depth--
	return c.copies[object]
}

func (c *cloner) cloneObject(object *goja.Object) goja.Value {
	switch {
	case isProxy(object):
		return c.special(object)
	case object.ClassName() == "Array":
		array := c.fill(c.realm.VM.NewArray(), object)
		realm.Rethrow(array.Set("length", object.Get("length")))
		return array
	case object.Prototype() != c.plainPrototype:
		if special := c.special(object); !goja.IsUndefined(special) {
			return special
		}
	}
	return c.fill(c.realm.VM.NewObject(), object)
}

func (c *cloner) fill(target, object *goja.Object) *goja.Object {
	c.copies[object] = target
	for _, key := range object.Keys() {
		if value := object.Get(key); value != nil { // a getter may have deleted it
			realm.Put(target, key, c.clone(value))
		}
	}
	return target
}

func (c *cloner) special(value goja.Value) goja.Value {
	return c.realm.Invoke(c.copySpecial, goja.Undefined(), value, c.tools)
}
