// Package process is the harmless part of Node's process object.
package process

import (
	_ "embed"
	"runtime"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

//go:embed process.js
var source string

// Builtin is the module and the global "process".
var Builtin = realm.Builtin{Name: "process", Globals: []string{"process"}, Source: source, Native: native}

func native(r *realm.Realm) *goja.Object {
	var started time.Time
	object := r.Object(realm.Funcs{
		"nextTick": func(call goja.FunctionCall) goja.Value {
			callback := call.Argument(0)
			r.NextTick(func() { r.Invoke(callback, goja.Undefined()) })
			return goja.Undefined()
		},
		// Microseconds since the script first asked.
		"elapsed": func(goja.FunctionCall) goja.Value {
			now := r.Host.Now()
			if started.IsZero() {
				started = now
			}
			return r.VM.ToValue(now.Sub(started).Microseconds())
		},
		"log": func(call goja.FunctionCall) goja.Value {
			r.Host.Log(runtimes.Level(call.Argument(0).String()), strings.TrimSuffix(call.Argument(1).String(), "\n"))
			return goja.Undefined()
		},
		"refuse": func(call goja.FunctionCall) goja.Value {
			panic(r.NewError(runtimes.Errorf(runtimes.KindDenied, "process.%s is blocked", call.Argument(0)).WithHint("%s", call.Argument(1))))
		},
	})
	names := strings.NewReplacer("windows", "win32", "amd64", "x64")
	realm.Put(object, "platform", r.VM.ToValue(names.Replace(runtime.GOOS)))
	realm.Put(object, "arch", r.VM.ToValue(names.Replace(runtime.GOARCH)))
	realm.Put(object, "dir", r.VM.ToValue(r.Call.Dir))
	realm.Put(object, "env", r.VM.NewDynamicObject(&environment{r: r, values: map[string]goja.Value{}}))
	return object
}
