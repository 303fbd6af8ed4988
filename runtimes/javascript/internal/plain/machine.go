package plain

import (
	"reflect"
	"strings"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
)

// A Machine is the interpreter of one VM. The zero Machine stands for one whose
// fields were not found: it runs nothing and sees nothing.
type Machine struct {
	jobs         *[]func()
	calls, tries *[]struct{} // only their lengths mean anything
	stack        *[]goja.Value
	program      **goja.Program
	sp, pc       *int
}

// machineLayout is where goja keeps the fields of a Machine.
type machineLayout struct {
	vm, jobs                             uintptr // in a Runtime
	calls, tries, stack, program, sp, pc uintptr // in its vm
}

var findMachine = sync.OnceValues(func() (at machineLayout, found bool) {
	vm, _ := reflect.TypeFor[goja.Runtime]().FieldByName("vm")
	if vm.Type == nil || vm.Type.Kind() != reflect.Pointer || vm.Type.Elem().Kind() != reflect.Struct {
		return at, false
	}
	found = true
	offset := func(owner reflect.Type, name string, like reflect.Type) uintptr {
		field, ok := owner.FieldByName(name)
		found = found && ok && field.Type.Kind() == like.Kind() && (field.Type.ConvertibleTo(like) || like == reflect.TypeFor[[]struct{}]())
		return field.Offset
	}
	at = machineLayout{
		vm:      vm.Offset,
		jobs:    offset(reflect.TypeFor[goja.Runtime](), "jobQueue", reflect.TypeFor[[]func()]()),
		calls:   offset(vm.Type.Elem(), "callStack", reflect.TypeFor[[]struct{}]()),
		tries:   offset(vm.Type.Elem(), "tryStack", reflect.TypeFor[[]struct{}]()),
		stack:   offset(vm.Type.Elem(), "stack", reflect.TypeFor[[]goja.Value]()),
		program: offset(vm.Type.Elem(), "prg", reflect.TypeFor[*goja.Program]()),
		sp:      offset(vm.Type.Elem(), "sp", reflect.TypeFor[int]()),
		pc:      offset(vm.Type.Elem(), "pc", reflect.TypeFor[int]()),
	}
	return at, found
})

// MachineOf returns the interpreter of a VM.
func MachineOf(runtime *goja.Runtime) Machine {
	at, found := findMachine()
	if !found {
		return Machine{}
	}
	vm := *(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(runtime), at.vm))
	return Machine{
		jobs:    (*[]func())(unsafe.Add(unsafe.Pointer(runtime), at.jobs)),
		calls:   (*[]struct{})(unsafe.Add(vm, at.calls)),
		tries:   (*[]struct{})(unsafe.Add(vm, at.tries)),
		stack:   (*[]goja.Value)(unsafe.Add(vm, at.stack)),
		program: (**goja.Program)(unsafe.Add(vm, at.program)),
		sp:      (*int)(unsafe.Add(vm, at.sp)),
		pc:      (*int)(unsafe.Add(vm, at.pc)),
	}
}

// RunJobs runs promise jobs until none is left. goja itself does so only once its stack is empty.
func (m Machine) RunJobs() {
	var batch []func()
	for m.jobs != nil && len(*m.jobs) > 0 {
		batch, *m.jobs = *m.jobs, batch[:0]
		for _, job := range batch {
			job()
		}
	}
}

// Depth returns the number of frames on the stack.
func (m Machine) Depth() int { return lengthOf(m.calls) }

// Handlers returns the number of places on the stack that wait for an exception.
func (m Machine) Handlers() int { return lengthOf(m.tries) }

func lengthOf(list *[]struct{}) int {
	if list == nil {
		return 0
	}
	return len(*list)
}

// Operands are what an instruction works on.
type Operands struct {
	// Object is what it reads from, writes to, iterates or takes apart.
	Object goja.Value
	// Key is the name of the property, if that was computed.
	Key    goja.Value
	Writes bool
}

// Operands returns those of the current instruction. It reports false in a native function.
func (m Machine) Operands() (Operands, bool) {
	if m.program == nil || *m.program == nil || *m.sp < 3 || *m.sp > len(*m.stack) {
		return Operands{}, false
	}
	code := reflect.ValueOf(*m.program).Elem().FieldByName("code")
	if code.Kind() != reflect.Slice || *m.pc < 0 || *m.pc >= code.Len() {
		return Operands{}, false
	}
	top := (*m.stack)[*m.sp-3 : *m.sp]
	switch name := code.Index(*m.pc).Elem().Type().Name(); {
	case strings.HasPrefix(name, "_setElem"):
		return Operands{Object: top[0], Key: top[1], Writes: true}, true
	case strings.HasPrefix(name, "setProp"):
		return Operands{Object: top[1], Writes: true}, true
	case strings.HasPrefix(name, "_getElem"), name == "_getKey":
		return Operands{Object: top[1], Key: top[2]}, true
	}
	return Operands{Object: top[2]}, true
}
