package javascript

import (
	"unsafe"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/json"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// The depths of objects in a LambdaInput.
const (
	metaDepth = 2
	taskDepth = 3
)

// newInput returns the call's LambdaInput. What is costly to bring over, or
// makes the result unfit for the cache, is filled in when the script reads it.
func newInput(r *realm.Realm) *goja.Object {
	text := string(r.Call.Input)
	if text == "" {
		text = `{"tasks":[],"meta":{}}`
	}
	noted := func(use runtimes.Use, value goja.Value) func() goja.Value {
		return func() goja.Value {
			r.Host.Note(use)
			return value
		}
	}
	return json.ParseWith(r, text, func(object *goja.Object, key string, value goja.Value, depth int) bool {
		switch {
		case depth == metaDepth && key == "executionId":
			r.PutLazy(object, key, noted(runtimes.UsedExecutionID, value))
		case depth == taskDepth && key == "duration":
			r.PutLazy(object, key, noted(runtimes.UsedDuration, value))
		case depth == taskDepth && (key == "workerOutput" || key == "transformerOutput") && goja.IsNumber(value):
			putText(r, object, key, value.ToInteger())
		default:
			return false
		}
		return true
	}).ToObject(r.VM)
}

func putText(r *realm.Realm, task *goja.Object, key string, index int64) {
	if index >= 0 && index < int64(len(r.Call.Texts)) {
		realm.Put(task, key, r.VM.ToValue(r.Call.Texts[index]))
		return
	}
	r.PutLazy(task, key, func() goja.Value {
		reply := r.Ask(runtimes.Request{Op: runtimes.OpText, Offset: index})
		return r.VM.ToValue(unsafe.String(unsafe.SliceData(reply.Data), len(reply.Data))) // nothing else holds the data
	})
}
