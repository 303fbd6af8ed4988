package javascript

import (
	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/json"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// hostBuiltin is the global "host", which exists if the embedder offers functions.
var hostBuiltin = realm.Builtin{Name: "internal/host", Globals: []string{"host"}, Native: func(r *realm.Realm) *goja.Object {
	exports := r.VM.NewObject()
	if len(r.Call.Funcs) > 0 {
		funcs := realm.Funcs{}
		for _, name := range r.Call.Funcs {
			funcs[name] = func(call goja.FunctionCall) goja.Value { return callHost(r, name, call.Arguments) }
		}
		realm.Put(exports, "host", r.Object(funcs))
	}
	return exports
}}

func callHost(r *realm.Realm, name string, args []goja.Value) goja.Value {
	text, _ := json.Stringify(r, realm.List(r, args), "")
	reply := r.Ask(runtimes.Request{Op: runtimes.OpFunc, Name: name, Data: []byte(text)})
	if len(reply.Data) == 0 {
		return goja.Undefined()
	}
	return json.Parse(r, string(reply.Data))
}
