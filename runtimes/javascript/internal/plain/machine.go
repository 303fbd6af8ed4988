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
	sb, sp, pc   *int
}

// machineLayout is where goja keeps the fields of a Machine.
type machineLayout struct {
	vm, jobs                                 uintptr // in a Runtime
	calls, tries, stack, program, sb, sp, pc uintptr // in its vm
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
		sb:      offset(vm.Type.Elem(), "sb", reflect.TypeFor[int]()),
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
		sb:      (*int)(unsafe.Add(vm, at.sb)),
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

// An Action is a kind of instruction.
type Action uint8

// The actions that errors speak of.
const (
	Other     Action = iota
	Read             // a property of Object
	Write            // a property of Object
	TakeApart        // Object, by a pattern in braces
	Iterate          // over Object
	Construct        // with Object as the last argument
	LookIn           // Key in Object
	Classify         // instanceof Object
	Extend           // Object, with a class
	Native           // a function of Go's, with Object as its first argument
)

// A Step is what the interpreter is doing.
type Step struct {
	Action Action
	Object goja.Value
	Key    goja.Value // the name of the property, if that was computed
}

// Step returns the current instruction with its operands.
func (m Machine) Step() Step {
	if m.program == nil || *m.sp < 3 || *m.sp > len(*m.stack) {
		return Step{}
	}
	if *m.program == nil {
		if *m.sb > 0 && *m.sb < *m.sp {
			return Step{Action: Native, Object: (*m.stack)[*m.sb]}
		}
		return Step{Action: Native, Object: goja.Undefined()}
	}
	code := reflect.ValueOf(*m.program).Elem().FieldByName("code")
	if code.Kind() != reflect.Slice || *m.pc < 0 || *m.pc >= code.Len() {
		return Step{}
	}
	top := (*m.stack)[*m.sp-3 : *m.sp]
	switch name := strings.TrimPrefix(reflect.Indirect(code.Index(*m.pc).Elem()).Type().Name(), "_"); {
	case strings.HasPrefix(name, "getProp"):
		return Step{Read, top[2], nil}
	case strings.HasPrefix(name, "getElem"), name == "getKey":
		return Step{Read, top[1], top[2]}
	case strings.HasPrefix(name, "setProp"):
		return Step{Write, top[1], nil}
	case strings.HasPrefix(name, "setElem"):
		return Step{Write, top[0], top[1]}
	case name == "checkObjectCoercible", name == "createDestructSrc":
		return Step{TakeApart, top[2], nil}
	case strings.HasPrefix(name, "iterate"), strings.HasSuffix(name, "Spread"):
		return Step{Iterate, top[2], nil}
	case name == "new":
		return Step{Construct, top[2], nil}
	case name == "newDerivedClass":
		return Step{Extend, top[2], nil}
	case name == "op_in":
		return Step{LookIn, top[2], top[1]}
	case name == "op_instanceof":
		return Step{Classify, top[2], nil}
	}
	return Step{}
}
