package modules

import (
	_ "embed"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var (
	//go:embed async_hooks.js
	asyncHooksSource string
	//go:embed diagnostics_channel.js
	diagnosticsSource string
)

// Builtins are for packages alone. Many call them as they load, so that refusing on use would be too soon.
var Builtins = []realm.Builtin{
	{Name: "internal/async_hooks", Source: asyncHooksSource},
	{Name: "internal/diagnostics_channel", Source: diagnosticsSource},
}

// nodeBuiltins lists the built-in modules of Node, which must never be looked
// for among installed packages.
func nodeBuiltins() []string {
	return []string{
		"assert", "assert/strict", "async_hooks", "buffer", "child_process", "cluster", "console", "constants",
		"crypto", "dgram", "diagnostics_channel", "dns", "dns/promises", "domain", "events", "fs", "fs/promises",
		"http", "http2", "https", "inspector", "inspector/promises", "module", "net", "os", "path", "path/posix",
		"path/win32", "perf_hooks", "process", "punycode", "querystring", "readline", "readline/promises", "repl",
		"stream", "stream/consumers", "stream/promises", "stream/web", "string_decoder", "sys", "timers",
		"timers/promises", "tls", "trace_events", "tty", "url", "util", "util/types", "v8", "vm", "wasi",
		"worker_threads", "zlib",
	}
}

func isBuiltin(specifier string) bool {
	return strings.HasPrefix(specifier, "node:") || slices.Contains(nodeBuiltins(), specifier)
}

// builtin returns the exports of a built-in module.
func (l *Loader) builtin(specifier string, inPackage bool) goja.Value {
	name := strings.TrimPrefix(specifier, "node:")
	if l.r.Offers(name) {
		return l.r.Require(name)
	}
	if inPackage && (name == "async_hooks" || name == "diagnostics_channel") {
		return l.r.Require("internal/" + name)
	}
	if name == "module" {
		return l.moduleBuiltin()
	}
	refusal := runtimes.Errorf(runtimes.KindDenied, "Module %q is blocked", name)
	switch name {
	case "http", "https", "http2", "net", "tls", "dgram", "dns", "dns/promises", "undici":
		refusal = refusal.WithHint("a lambda reaches the network with fetch")
	case "child_process", "cluster", "worker_threads":
		refusal = refusal.WithHint("a lambda cannot start processes or threads; run a command as a step of the workflow")
	}
	if inPackage {
		return l.refuseOnUse(refusal)
	}
	panic(l.r.NewError(refusal))
}

// moduleBuiltin is the part of node:module with which an ES module gets a require.
func (l *Loader) moduleBuiltin() *goja.Object {
	if l.nodeModule != nil {
		return l.nodeModule
	}
	vm := l.r.VM
	l.nodeModule = l.r.Object(realm.Funcs{
		"createRequire": func(call goja.FunctionCall) goja.Value {
			path := l.specifier(call)
			if !filepath.IsAbs(path) {
				l.r.Throw("TypeError", "ERR_INVALID_ARG_VALUE",
					"The argument 'filename' must be a file URL object, file URL string, or absolute path string. Received '%s'", path)
			}
			dir := filepath.Dir(path)
			return l.newRequire(l.newModule(path, path, dir), dir, l.r.CalledByPackage())
		},
		"isBuiltin": func(call goja.FunctionCall) goja.Value {
			return vm.ToValue(slices.Contains(nodeBuiltins(), strings.TrimPrefix(call.Argument(0).String(), "node:")))
		},
	})
	realm.Put(l.nodeModule, "builtinModules", realm.List(l.r, nodeBuiltins()))
	return l.nodeModule
}

// refuseOnUse stands in for a blocked module inside a package, since many
// require at load what they need only for features that a lambda never uses.
// Every property of it is the stand-in again, and calling that throws.
func (l *Loader) refuseOnUse(refusal *runtimes.Error) goja.Value {
	vm := l.r.VM
	var standIn goja.Value
	target := vm.ToValue(func(goja.ConstructorCall) *goja.Object { panic(l.r.NewError(refusal)) }).ToObject(vm)
	standIn = vm.ToValue(vm.NewProxy(target, &goja.ProxyTrapConfig{
		Get: func(target *goja.Object, name string, _ goja.Value) goja.Value {
			if value := target.Get(name); value != nil {
				return value
			}
			if name == "__esModule" || name == "then" {
				return goja.Undefined()
			}
			return standIn
		},
	}))
	return standIn
}
