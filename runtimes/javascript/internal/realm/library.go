package realm

import (
	"runtime"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/program"
)

// A Library is the set of built-ins, with their programs once compiled. The
// realms of one worker share it, one at a time.
type Library struct {
	modules map[string]*libraryModule
	globals map[string]*libraryModule
	amend   func(r *Realm, name string)

	coroutine *coroutine // on which they run
}

type libraryModule struct {
	Builtin
	program *program.Program
}

// NewLibrary indexes the built-ins. amend is called when a realm first uses one
// of the language's own globals, and may change that [Realm.Intrinsic].
func NewLibrary(builtins []Builtin, amend func(r *Realm, name string)) *Library {
	library := &Library{modules: map[string]*libraryModule{}, globals: map[string]*libraryModule{}, amend: amend}
	library.coroutine = new(coroutine)
	runtime.AddCleanup(library, (*coroutine).close, library.coroutine)
	for _, builtin := range builtins {
		module := &libraryModule{Builtin: builtin}
		library.modules[builtin.Name] = module
		for _, name := range builtin.Globals {
			library.globals[name] = module
		}
	}
	return library
}

// Offers reports whether a script may require the built-in of this name.
func (r *Realm) Offers(name string) bool {
	return r.library.modules[name] != nil && !strings.HasPrefix(name, "internal/") && name[0] >= 'a' // which no hook's name is
}

// Require returns the exports of a built-in, loading it at most once.
func (r *Realm) Require(name string) *goja.Object {
	module, ok := r.builtins[name]
	if !ok {
		module = r.load(name)
	}
	return module.Get("exports").ToObject(r.VM)
}

func (r *Realm) load(name string) *goja.Object {
	builtin := r.library.modules[name]
	if builtin == nil {
		panic(r.NewError(runtimes.Errorf(runtimes.KindInternal, "there is no built-in module %q", name)))
	}
	module, native := r.VM.NewObject(), goja.Undefined()
	if builtin.Native != nil {
		native = builtin.Native(r)
	}
	if builtin.Source == "" {
		Put(module, "exports", native)
		r.builtins[name] = module
		return module
	}

	if builtin.program == nil {
		compiled, err := program.Compile(program.Source{Path: "node:" + name, Text: builtin.Source, Role: program.Builtin})
		if err != nil {
			panic(r.NewError(runtimes.Errorf(runtimes.KindInternal, "compiling a built-in: %v", err)))
		}
		builtin.program = compiled
	}
	if r.require == nil {
		r.require = r.VM.ToValue(func(call goja.FunctionCall) goja.Value {
			return r.Require(strings.TrimPrefix(call.Argument(0).String(), "node:"))
		})
	}
	exports := r.VM.NewObject()
	Put(module, "exports", exports)
	r.builtins[name] = module // before it runs, for the sake of cycles
	if thrown := r.VM.Try(func() {
		r.Invoke(r.Instantiate(builtin.program, exports, r.require, module, native), exports)
	}); thrown != nil {
		delete(r.builtins, name)
		panic(thrown)
	}
	return module
}
