// Package performance is the global of that name, and the module "perf_hooks".
package performance

import (
	_ "embed"
	"sync"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

//go:embed performance.js
var source string

// Builtin is the module "perf_hooks".
var Builtin = realm.Builtin{Name: "perf_hooks", Globals: []string{"performance"}, Source: source, Native: native}

func native(r *realm.Realm) *goja.Object {
	// Time starts at its first use, since packages look for performance without
	// using it, and a call that reads the clock cannot be cached.
	origin := sync.OnceValue(func() int64 { return r.Host.Now().UnixMicro() - 1 })
	milliseconds := func(microseconds int64) goja.Value { return r.VM.ToValue(float64(microseconds) / 1000) }
	return r.Object(realm.Funcs{
		"origin": func(goja.FunctionCall) goja.Value { return milliseconds(origin()) },
		"now": func(goja.FunctionCall) goja.Value {
			start := origin()
			return milliseconds(r.Host.Now().UnixMicro() - start)
		},
	})
}
