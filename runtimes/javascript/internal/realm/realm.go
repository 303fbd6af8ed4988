// Package realm is what a built-in module is written against: the VM of one
// call, its host, its event loop and the other built-ins.
package realm

import (
	"context"
	"encoding/binary"
	"time"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/plain"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/program"
)

// A Builtin is a module that ships with the runtime. Nothing of it is compiled
// or run until a script first requires it or touches one of its globals.
type Builtin struct {
	// Name is what require takes. One that starts with "internal/" is for other
	// built-ins alone.
	Name string
	// Globals lists the exports that are also globals. One that is called Name,
	// and is no export, is the module itself.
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
	// BeforeRoaming, if set, is called once, before the first program that Roams.
	BeforeRoaming func()

	ctx        context.Context
	machine    plain.Machine
	library    *Library
	builtins   map[string]*goja.Object // the "module" of each that is loaded
	require    goja.Value
	intrinsics *goja.Object // goja's own global object, which no script sees
	programs   map[string]*program.Program
	lazy       map[*goja.Object]struct{}
	random     []byte // drawn from the host and not yet used
	faults
	loop
}

// New returns a realm that no call has used.
func New(library *Library) *Realm {
	r := &Realm{
		VM:       goja.New(),
		library:  library,
		builtins: map[string]*goja.Object{},
		programs: map[string]*program.Program{},
	}
	r.machine = plain.MachineOf(r.VM)
	r.VM.SetMaxCallStackSize(maxCallDepth)
	r.VM.SetTimeSource(func() time.Time { return r.Host.Now() })
	r.VM.SetRandSource(r.randomFloat)
	r.VM.SetPromiseRejectionTracker(r.trackRejection)
	r.guardCodeFromStrings()
	r.installGlobals()
	r.prepareLoop()
	return r
}

func (r *Realm) randomFloat() float64 {
	if len(r.random) == 0 {
		r.random = make([]byte, 256)
		r.Host.Random(r.random)
	}
	bits := binary.LittleEndian.Uint64(r.random)
	r.random = r.random[8:]
	return float64(bits>>11) / (1 << 53)
}

// Do sends a request to the host and waits for the reply.
func (r *Realm) Do(request runtimes.Request) (runtimes.Reply, error) {
	return r.Host.Do(r.ctx, request)
}

// Ask is like Do, and throws if the request fails.
func (r *Realm) Ask(request runtimes.Request) runtimes.Reply {
	reply, err := r.Do(request)
	if err != nil {
		panic(r.NewError(err))
	}
	return reply
}

// Instantiate returns the body of a program as a function, with args as the
// variables that its role names.
func (r *Realm) Instantiate(p *program.Program, args ...goja.Value) goja.Value {
	if prepare := r.BeforeRoaming; p.Roams && prepare != nil {
		r.BeforeRoaming = nil
		prepare()
	}
	r.programs[p.Path] = p
	outer, err := r.VM.RunProgram(p.Compiled)
	Rethrow(err)
	return r.Invoke(outer, goja.Undefined(), args...)
}
