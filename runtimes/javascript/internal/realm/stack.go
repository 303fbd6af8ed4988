package realm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/plain"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/program"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/wording"
)

const (
	// StackTraceLimit is the number of frames in a stack trace, until a script sets another.
	StackTraceLimit = 10
	// stackDepth is enough frames to get out of a built-in and into the script.
	stackDepth = 32
)

// framesOf returns the stack at which an error was made, less the constructors
// of its own class. It is empty for any other object.
func (r *Realm) framesOf(object *goja.Object) []goja.StackFrame {
	if object.ClassName() != "Error" {
		return nil
	}
	// Only a throw brings them out.
	frames := r.VM.Try(func() { panic(object) }).Stack()
	for len(frames) > 1 && r.constructs(frames[0]) && r.steps[frames[0]].Action != plain.Extend {
		frames = frames[1:]
	}
	return frames
}

// constructs reports whether a frame is a call of super, written or implied.
func (r *Realm) constructs(frame goja.StackFrame) bool {
	p := r.programs[frame.SrcName()]
	if p == nil {
		return false
	}
	before, after := p.Around(frame.Position())
	return strings.HasSuffix(before, "super") || strings.HasPrefix(after, "class ") || frame.Position().Line == 1
}

func (r *Realm) amendHook(call goja.FunctionCall) goja.Value {
	if object, ok := call.Argument(0).(*goja.Object); ok {
		r.amend(object)
	}
	return call.Argument(0)
}

// noteStep keeps what the failing instruction worked on, which goja's message does not say.
func (r *Realm) noteStep() {
	if r.steps == nil {
		r.steps = map[goja.StackFrame]plain.Step{}
		r.amendOnToString()
	}
	if step := r.machine.Step(); step.Object != nil {
		r.steps[r.VM.CaptureCallStack(1, nil)[0]] = step
	}
}

// amendOnToString covers the errors that reach a script by a promise, and go straight into a text.
func (r *Realm) amendOnToString() {
	prototype := r.Intrinsic("Error").Get("prototype").ToObject(r.VM)
	original := prototype.Get("toString")
	if IsNative(original) {
		_ = prototype.Set("toString", r.Func("toString", func(call goja.FunctionCall) goja.Value { // unless it is frozen
			if object, ok := call.This.(*goja.Object); ok {
				r.amend(object)
			}
			return r.Invoke(original, call.This)
		}))
	}
}

// amend gives an error V8's wording and stack, if it still has goja's.
func (r *Realm) amend(object *goja.Object) {
	if object.ClassName() != "Error" {
		return
	}
	stack, ok := object.Get("stack").(goja.String)
	if !ok || stack.Length() == 0 || stack.CharAt(stack.Length()-1) != '\n' || !strings.Contains(stack.String(), "\n\tat ") {
		return
	}
	frames := r.framesOf(object)
	if message, ok := object.Get("message").(goja.String); ok && len(frames) > 0 {
		mistake := wording.Mistake{Message: message.String(), Step: r.steps[frames[0]], Function: frames[0].FuncName()}
		if p := r.programs[frames[0].SrcName()]; p != nil {
			mistake.Before, mistake.After = p.Around(frames[0].Position())
		}
		mistake.Aggregate = object.Get("errors") != nil
		if worded := mistake.InV8(); worded != mistake.Message {
			_ = object.DefineDataProperty("message", r.VM.ToValue(worded), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE) // a frozen error stays as it is
		}
	}
	_ = object.Set("stack", r.trace(object, slices.Concat(frames, r.origins[object])))
}

// CaptureStackTrace sets object's stack to the current one, without the frames
// down to that of the function named above, if there is one.
func (r *Realm) CaptureStackTrace(object *goja.Object, above string) {
	frames := r.VM.CaptureCallStack(stackDepth, nil)[1:]
	if above != "" && len(frames) > 0 {
		// goja has no name for a class's constructor, which is then most likely the caller.
		i := slices.IndexFunc(frames, func(frame goja.StackFrame) bool { return frame.FuncName() == above })
		frames = frames[max(i, 0)+1:]
	}
	PutHidden(object, "stack", r.VM.ToValue(r.trace(object, frames)))
}

// headline is what Error.prototype.toString gives.
func (r *Realm) headline(object *goja.Object) string {
	text := func(key, absent string) string {
		if value := object.Get(key); value != nil && !goja.IsUndefined(value) {
			return value.String()
		}
		return absent
	}
	name, message := text("name", "Error"), text("message", "")
	if name == "" || message == "" {
		return name + message
	}
	return name + ": " + message
}

func (r *Realm) trace(object *goja.Object, frames []goja.StackFrame) string {
	left := int64(StackTraceLimit)
	if limit := r.Intrinsic("Error").Get("stackTraceLimit"); limit != nil {
		left = limit.ToInteger()
	}
	var text strings.Builder
	text.WriteString(r.headline(object))
	for _, frame := range frames {
		if left <= 0 {
			break
		}
		if line := r.frameText(frame); line != "" {
			text.WriteString("\n    at " + line)
			left--
		}
	}
	return text.String()
}

// frameText describes a frame as V8 does, or not at all if it is the runtime's own.
func (r *Realm) frameText(frame goja.StackFrame) string {
	p := r.programs[frame.SrcName()]
	if p == nil || p.Role == program.Builtin {
		return ""
	}
	place := p.Locate(frame.Position())
	if place.Line == 0 {
		return ""
	}
	where := fmt.Sprintf("%s:%d:%d", p.Path, place.Line, place.Column)
	if name := frame.FuncName(); name != "<anonymous>" && !strings.HasPrefix(name, "__lambda") {
		return name + " (" + where + ")"
	}
	return where
}
