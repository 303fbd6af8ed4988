package realm

import (
	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
)

// maxCallDepth is about as deep as Node's default stack lets a small function go.
const maxCallDepth = 10400

// watchStack has onTrace called whenever goja records its whole stack, as it does
// for each new error and for an overflow. It offers no hook for that, but it asks
// each native function on the stack for its name, and bottom is always there.
func (r *Realm) watchStack(bottom *goja.Object) {
	name := r.VM.ToValue(func(goja.FunctionCall) goja.Value {
		if !r.tracing {
			r.tracing = true
			r.onTrace()
			r.tracing = false
		}
		return goja.Undefined()
	})
	Rethrow(bottom.DefineAccessorProperty("name", name, nil, goja.FLAG_FALSE, goja.FLAG_FALSE))
}

func (r *Realm) onTrace() {
	r.checkDepth(r.machine.Depth())
	r.noteStep()
}

// delegateHook bounds a chain of yield*, which goja follows without adding to its stack.
func (r *Realm) delegateHook(call goja.FunctionCall) goja.Value {
	r.checkDepth(r.machine.Handlers())
	return call.Argument(0)
}

func (r *Realm) checkDepth(depth int) {
	if depth > maxCallDepth {
		r.tracing = true
		r.overflow(r.VM.CaptureCallStack(0, nil))
		r.library.coroutine.escape()
	}
}

// overflow ends the call, unless it has ended, for a recursion that does not.
func (r *Realm) overflow(frames []goja.StackFrame) {
	if !r.ended {
		r.ended = true
		r.failure = r.placed(runtimes.Errorf(runtimes.KindException, "RangeError: Maximum call stack size exceeded"), frames)
	}
}
