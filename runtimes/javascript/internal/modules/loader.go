// Package modules is require, for the user's files and installed packages.
// Import statements reach it too, since they are compiled to calls of require.
package modules

import (
	"net/url"
	"path/filepath"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/json"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/program"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// A Loader holds the modules of one call.
type Loader struct {
	r        *realm.Realm
	programs *program.Cache

	cache      *goja.Object         // require.cache: each module by its real path
	resolved   map[[2]string]string // real paths by folder and specifier
	packed     map[string]packed    // by real path
	nodeModule *goja.Object         // the built-in "module", once it is required
}

// NewLoader returns a loader that has loaded nothing.
func NewLoader(r *realm.Realm, programs *program.Cache) *Loader {
	return &Loader{r: r, programs: programs, cache: r.VM.CreateObject(nil), resolved: map[[2]string]string{}}
}

// Main makes the module of the lambda's own script, and returns it with the
// variables that the program's role starts with.
func (l *Loader) Main(p *program.Program, dir string) (module *goja.Object, variables []goja.Value) {
	module = l.newModule(".", p.Path, dir)
	return module, l.variables(module, p, dir)
}

func (l *Loader) newModule(id, path, dir string) *goja.Object {
	vm := l.r.VM
	module := vm.NewObject()
	realm.Put(module, "id", vm.ToValue(id))
	realm.Put(module, "path", vm.ToValue(dir))
	realm.Put(module, "exports", vm.NewObject())
	realm.Put(module, "filename", vm.ToValue(path))
	realm.Put(module, "loaded", vm.ToValue(false))
	return module
}

func (l *Loader) variables(module *goja.Object, p *program.Program, dir string) []goja.Value {
	vm := l.r.VM
	require, meta := goja.Undefined(), goja.Undefined()
	if p.UsesRequire {
		require = l.newRequire(module, dir, p.Role == program.Package)
		realm.PutHidden(module, "require", require)
	}
	if p.UsesImportMeta {
		meta = l.newImportMeta(p.Path, dir)
	}
	return []goja.Value{module.Get("exports"), require, module, vm.ToValue(p.Path), vm.ToValue(dir), meta}
}

func (l *Loader) newRequire(module *goja.Object, dir string, inPackage bool) *goja.Object {
	require := l.r.Func("require", func(call goja.FunctionCall) goja.Value {
		specifier := l.specifier(call)
		if inPackage && specifier == "undici" { // Node's HTTP client as a package: it needs sockets, and Wasm even to load
			return l.builtin(specifier, inPackage)
		}
		path := l.resolve(specifier, dir)
		if isBuiltin(path) {
			return l.builtin(path, inPackage)
		}
		return l.load(path, module)
	})
	realm.Put(require, "resolve", l.r.Func("resolve", func(call goja.FunctionCall) goja.Value {
		return l.r.VM.ToValue(l.resolve(l.specifier(call), dir))
	}))
	// require.main stays undefined: a lambda is called by its host, so code under
	// "if (require.main === module)" is for running the file by hand.
	realm.Put(require, "cache", l.cache)
	return require
}

func (l *Loader) newImportMeta(path, dir string) *goja.Object {
	vm := l.r.VM
	meta := vm.CreateObject(nil)
	realm.Put(meta, "dirname", vm.ToValue(dir))
	realm.Put(meta, "filename", vm.ToValue(path))
	realm.Put(meta, "resolve", l.r.Func("resolve", func(call goja.FunctionCall) goja.Value {
		target := l.resolve(l.specifier(call), dir)
		if isBuiltin(target) {
			return vm.ToValue("node:" + strings.TrimPrefix(target, "node:"))
		}
		return vm.ToValue(fileURL(target))
	}))
	realm.Put(meta, "url", vm.ToValue(fileURL(path)))
	return meta
}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func (l *Loader) specifier(call goja.FunctionCall) string {
	value := call.Argument(0)
	if object, ok := value.(*goja.Object); ok && object.Get("href") != nil {
		value = object.Get("href")
	}
	if !goja.IsString(value) {
		l.r.Throw("TypeError", "ERR_INVALID_ARG_TYPE", `The "id" argument must be of type string. Received %s`, value)
	}
	specifier := value.String()
	if specifier == "" {
		l.r.Throw("TypeError", "ERR_INVALID_ARG_VALUE", "The argument 'id' must be a non-empty string. Received ''")
	}
	if strings.HasPrefix(specifier, "file://") {
		if parsed, err := url.Parse(specifier); err == nil {
			return parsed.Path
		}
	}
	return specifier
}

// load returns the exports of the file at a real path, running it at most once.
func (l *Loader) load(path string, parent *goja.Object) goja.Value {
	if module, ok := l.cache.Get(path).(*goja.Object); ok {
		return module.Get("exports")
	}
	source := l.source(path)
	module := l.newModule(path, path, filepath.Dir(path))
	realm.PutHidden(module, "parent", parent) // without one, older packages act as commands
	realm.Put(l.cache, path, module)          // before it runs, for the sake of cycles
	if thrown := l.r.VM.Try(func() { l.evaluate(module, source) }); thrown != nil {
		_ = l.cache.Delete(path) // it stays only if the script has frozen the cache
		panic(thrown)
	}
	realm.Put(module, "loaded", l.r.VM.ToValue(true))
	return module.Get("exports")
}

func (l *Loader) evaluate(module *goja.Object, source program.Source) {
	path := source.Path
	if strings.EqualFold(filepath.Ext(path), ".json") {
		realm.Put(module, "exports", l.parseJSON(path, source.Text))
		return
	}
	p, err := l.programs.Compile(source)
	if err != nil {
		l.throwSyntaxError(runtimes.AsError(err))
	}
	if p.Awaits() {
		l.r.Throw("Error", "ERR_REQUIRE_ASYNC_MODULE",
			"%s has a top-level await, which only a lambda's own script may have; export an async function from it", path)
	}
	l.r.Invoke(l.r.Instantiate(p, l.variables(module, p, filepath.Dir(path))...), module.Get("exports"))
}

func (l *Loader) throwSyntaxError(err *runtimes.Error) {
	thrown, failed := l.r.VM.New(l.r.Intrinsic("SyntaxError"), l.r.VM.ToValue(strings.TrimPrefix(err.Message, "SyntaxError: ")))
	realm.Rethrow(failed)
	l.r.KeepKind(thrown, err)
	panic(thrown)
}

func (l *Loader) parseJSON(path, text string) (value goja.Value) {
	thrown := l.r.VM.Try(func() { value = json.Parse(l.r, strings.TrimPrefix(text, "\ufeff")) })
	if thrown == nil {
		return value
	}
	if object, ok := thrown.Value().(*goja.Object); ok {
		realm.PutHidden(object, "message", l.r.VM.ToValue(path+": "+object.Get("message").String()))
	}
	panic(thrown)
}
