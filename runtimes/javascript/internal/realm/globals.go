package realm

import (
	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/program"
)

// lazyGlobals is the prototype of the global object, which starts out empty.
// The first lookup of a name falls through to here and leaves a plain property
// behind, so a realm costs the same however many globals there are.
type lazyGlobals struct {
	r     *Realm
	taken map[string]bool // so that one which was deleted stays so
}

func (r *Realm) installGlobals() {
	r.intrinsics = r.VM.GlobalObject()
	r.VM.SetGlobalObject(r.VM.CreateObject(r.VM.NewDynamicObject(&lazyGlobals{r: r, taken: map[string]bool{}})))
}

// Intrinsic returns one of the language's own globals, whatever a script has
// since put under its name.
func (r *Realm) Intrinsic(name string) *goja.Object {
	object, _ := r.intrinsics.Get(name).(*goja.Object)
	return object
}

func (g *lazyGlobals) Get(name string) goja.Value {
	if g.taken[name] {
		return nil
	}
	value := g.find(name)
	if value == nil {
		return nil
	}
	changeable := goja.ToFlag(name != "undefined" && name != "NaN" && name != "Infinity")
	// This fails if the script has frozen the global object, and then lookups keep coming here.
	g.taken[name] = g.r.VM.GlobalObject().DefineDataProperty(name, value, changeable, changeable, goja.FLAG_FALSE) == nil
	return value
}

func (g *lazyGlobals) find(name string) goja.Value {
	r := g.r
	switch name {
	case "globalThis", "global":
		return r.VM.GlobalObject()
	case program.HookError:
		return r.VM.ToValue(r.amendHook)
	case program.HookDelegate:
		return r.VM.ToValue(r.delegateHook)
	case program.HookThrow:
		return r.VM.ToValue(r.throwHook)
	}
	if module := r.library.globals[name]; module != nil {
		exports := r.Require(module.Name)
		value := exports.Get(name)
		if value == nil && name == module.Name {
			return exports
		}
		return value
	}
	value := g.intrinsic(name)
	if value != nil {
		r.library.amend(r, name)
	}
	return value
}

func (g *lazyGlobals) intrinsic(name string) goja.Value {
	if name == "GoError" {
		return nil
	}
	// What is inherited from Object.prototype is found there in turn.
	if name == "__proto__" || g.r.intrinsics.Prototype().Get(name) != nil {
		return nil
	}
	return g.r.intrinsics.Get(name)
}

func (g *lazyGlobals) Has(name string) bool {
	return g.Get(name) != nil
}

func (*lazyGlobals) Set(string, goja.Value) bool { return false }
func (*lazyGlobals) Delete(string) bool          { return true }
func (*lazyGlobals) Keys() []string              { return nil }
