package realm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/plain"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/program"
)

// maxCauses bounds the search along a chain of causes, which may be a cycle.
const maxCauses = 16

// faults is what a realm knows of errors beyond what a script can see.
type faults struct {
	refusals  map[*goja.Object]*runtimes.Error   // errors that keep their kind
	origins   map[*goja.Object][]goja.StackFrame // where the work began that an error came from
	origin    []goja.StackFrame                  // that of the work which is finishing now
	thrown    goja.Value                         // the last value thrown that has no stack of its own
	thrownAt  []goja.StackFrame
	stoppedAt []goja.StackFrame
	steps     map[goja.StackFrame]plain.Step // with the operands that each last failed on
	tracing   bool                           // onTrace is running
}

// NewError returns err as an Error object. For a *runtimes.Error it has the
// message and the code, and keeps its kind (denied, limit) if it goes uncaught,
// also as the cause of another error. Throw it with panic.
func (r *Realm) NewError(err error) *goja.Object {
	known, ok := errors.AsType[*runtimes.Error](err)
	if !ok {
		return r.newError("Error", "", err.Error())
	}
	object := r.newError("Error", known.Code, known.Message)
	if known.Kind != runtimes.KindException {
		r.KeepKind(object, known)
	}
	return object
}

// KeepKind makes the call fail with err if object goes uncaught.
func (r *Realm) KeepKind(object *goja.Object, err *runtimes.Error) {
	if r.refusals == nil {
		r.refusals = map[*goja.Object]*runtimes.Error{}
	}
	r.refusals[object] = err
}

// Throw throws a new error of a global class such as "TypeError", with a
// Node error code unless that is empty.
func (r *Realm) Throw(class, code, format string, args ...any) {
	panic(r.newError(class, code, fmt.Sprintf(format, args...)))
}

func (r *Realm) newError(class, code, message string) *goja.Object {
	var constructor goja.Value = r.Intrinsic(class)
	if r.Intrinsic(class) == nil {
		constructor = r.VM.Get(class)
	}
	object, err := r.VM.New(constructor, r.VM.ToValue(message))
	Rethrow(err)
	if code != "" {
		Put(object, "code", r.VM.ToValue(code))
	}
	if r.origin != nil {
		if r.origins == nil {
			r.origins = map[*goja.Object][]goja.StackFrame{}
		}
		r.origins[object] = r.origin
	}
	return object
}

// throwHook notes where a value is thrown, if the value will not know that itself.
func (r *Realm) throwHook(call goja.FunctionCall) goja.Value {
	value := call.Argument(0)
	r.thrown, r.thrownAt = value, r.VM.CaptureCallStack(stackDepth, r.thrownAt[:0])
	return value
}

// uncaught describes a thrown value as the failure of the call.
func (r *Realm) uncaught(thrown goja.Value) *runtimes.Error {
	var failure *runtimes.Error
	var frames []goja.StackFrame
	// The script's getters run here, and may throw in turn.
	_ = r.VM.Try(func() {
		link, _ := thrown.(*goja.Object)
		for i := 0; link != nil && failure == nil && i < maxCauses; i++ {
			frames = slices.Concat(frames, r.framesOf(link), r.origins[link])
			if refusal := r.refusals[link]; refusal != nil {
				copied := *refusal
				failure = &copied
			}
			link, _ = link.Get("cause").(*goja.Object)
		}
		if failure == nil {
			failure = &runtimes.Error{Kind: runtimes.KindException, Message: r.describe(thrown)}
		}
	})
	if failure == nil {
		failure = runtimes.Errorf(runtimes.KindException, "Uncaught exception, which cannot be shown as text")
	}
	if r.thrown != nil && r.thrown.SameAs(thrown) {
		frames = append(frames, r.thrownAt...)
	}
	return r.placed(failure, frames)
}

func (r *Realm) describe(thrown goja.Value) string {
	object, ok := thrown.(*goja.Object)
	if !ok {
		return "Uncaught " + thrown.String()
	}
	r.amend(object)
	if object.ClassName() == "Error" || r.VM.InstanceOf(object, r.Intrinsic("Error")) {
		return r.headline(object)
	}
	return "Uncaught " + r.Invoke(r.Require("util").Get("inspect"), goja.Undefined(), object).String()
}

// interrupted describes a call that was stopped from outside, and where it was.
func (r *Realm) interrupted(cause error) error {
	return fmt.Errorf("%w: %w", r.placed(runtimes.Errorf(runtimes.KindTimeout, "Lambda execution timed out"), r.stoppedAt), cause)
}

// placed gives failure the place of the innermost frame that the user wrote,
// unless it has one.
func (r *Realm) placed(failure *runtimes.Error, frames []goja.StackFrame) *runtimes.Error {
	if failure.Line != 0 {
		return failure
	}
	failure.File = r.Call.Script.Name
	for _, frame := range frames {
		p := r.programs[frame.SrcName()]
		if p == nil || p.Role != program.Entry {
			continue
		}
		if place := p.Locate(frame.Position()); place.Line > 0 {
			place.Fill(failure)
			break
		}
	}
	return failure
}
