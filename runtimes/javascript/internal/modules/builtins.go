package modules

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
)

// isNodeBuiltin reports whether Node has a built-in module by this name, which
// must then never be looked for among installed packages.
func isNodeBuiltin(name string) bool {
	switch name {
	case "assert", "assert/strict", "async_hooks", "buffer", "child_process", "cluster", "console", "constants",
		"crypto", "dgram", "diagnostics_channel", "dns", "dns/promises", "domain", "events", "fs", "fs/promises",
		"http", "http2", "https", "inspector", "inspector/promises", "module", "net", "os", "path", "path/posix",
		"path/win32", "perf_hooks", "process", "punycode", "querystring", "readline", "readline/promises", "repl",
		"stream", "stream/consumers", "stream/promises", "stream/web", "string_decoder", "sys", "timers",
		"timers/promises", "tls", "trace_events", "tty", "url", "util", "util/types", "v8", "vm", "wasi",
		"worker_threads", "zlib":
		return true
	}
	return false
}

func isBuiltin(specifier string) bool {
	return strings.HasPrefix(specifier, "node:") || isNodeBuiltin(specifier)
}

// builtin returns the exports of a built-in module, or nil if specifier names none.
func (l *Loader) builtin(specifier string, inPackage bool) goja.Value {
	if !isBuiltin(specifier) {
		return nil
	}
	name := strings.TrimPrefix(specifier, "node:")
	if l.r.Offers(name) {
		return l.r.Require(name)
	}
	refusal := runtimes.Errorf(runtimes.KindDenied, "Module %q is blocked", name)
	switch name {
	case "http", "https", "http2", "net", "tls", "dgram", "dns", "dns/promises":
		refusal = refusal.WithHint("a lambda reaches the network with fetch")
	case "child_process", "cluster", "worker_threads":
		refusal = refusal.WithHint("a lambda cannot start processes or threads; run a command as a step of the workflow")
	}
	if inPackage {
		return l.refuseOnUse(refusal)
	}
	panic(l.r.NewError(refusal))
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
