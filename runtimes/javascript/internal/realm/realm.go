// Package realm is what a built-in module is written against: the VM of one
// call, its host, its event loop and the other built-ins.
package realm

import (
	"context"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
)

// A Builtin is a module that ships with the runtime. Nothing of it is compiled
// or run until a script first requires it or touches one of its globals.
type Builtin struct {
	// Name is what require takes. One that starts with "internal/" is for other
	// built-ins alone.
	Name string
	// Globals lists the exports that are also globals.
	Globals []string
	// Source is the JavaScript half, if there is one: a strict CommonJS module
	// that finds the Go half in the variable "native".
	Source string
	// Native builds the Go half. Without a Source, it is the module's exports.
	Native func(r *Realm) *goja.Object
}

// A Realm is the world of one call. It belongs to the goroutine that runs the VM.
type Realm struct {
	VM   *goja.Runtime
	Host runtimes.Host
	Call *runtimes.Call
}

// Funcs is a table of native functions by name.
type Funcs map[string]func(goja.FunctionCall) goja.Value

// Object returns a plain object that holds the functions.
func (r *Realm) Object(funcs Funcs) *goja.Object { panic("unimplemented") }

// Require returns the exports of a built-in, loading it at most once.
func (r *Realm) Require(name string) *goja.Object { panic("unimplemented") }

// Do sends a request to the host and waits for the reply.
func (r *Realm) Do(request runtimes.Request) (runtimes.Reply, error) { panic("unimplemented") }

// Go runs work on another goroutine and keeps the event loop alive meanwhile.
// The function that work returns is then run on the loop, unless the call has
// ended. cancel ends work's context.
func (r *Realm) Go(work func(ctx context.Context) (finish func())) (cancel func()) {
	panic("unimplemented")
}

// NewError returns err as an Error object. For a *runtimes.Error it has the
// message and the code, and keeps its kind (denied, limit) if it goes uncaught,
// also as the cause of another error. Throw it with panic.
func (r *Realm) NewError(err error) *goja.Object { panic("unimplemented") }

// Throw throws a new error of a global class such as "TypeError", with a
// Node error code unless that is empty.
func (r *Realm) Throw(class, code, format string, args ...any) { panic("unimplemented") }

// Bytes returns the memory of an ArrayBuffer, a typed array or a DataView,
// without copying, and throws a TypeError for any other value.
func (r *Realm) Bytes(value goja.Value) []byte { panic("unimplemented") }

// NewBytes returns an ArrayBuffer that takes over data.
func (r *Realm) NewBytes(data []byte) goja.Value { panic("unimplemented") }

// IsLazy reports whether getter stands in for a plain property that the
// runtime fills on first use, which inspection should show as its value.
func (r *Realm) IsLazy(getter goja.Value) bool { panic("unimplemented") }
