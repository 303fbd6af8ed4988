package plain

import (
	"testing"

	"github.com/dop251/goja"
	"pgregory.net/rapid"
)

func TestTheMirrorFitsThisGoja(t *testing.T) {
	vm := goja.New()
	regExp, err := vm.RunString(`/a/`)
	if err != nil {
		t.Fatal(err)
	}
	pattern := Pattern(regExp.ToObject(vm))
	if !Direct() || arrayTable() == nil || pattern == nil {
		t.Error("goja's objects have changed, so JSON or searching takes the slow path: bring the mirror up to date")
	}
}

func TestTheMachineIsFoundInThisGoja(t *testing.T) {
	if MachineOf(goja.New()) == (Machine{}) {
		t.Error("goja's interpreter has changed, so errors are worded worse and overflows are slow: bring the layout up to date")
	}
}

func TestSpliceIsGojas(t *testing.T) {
	vm := goja.New()
	_ = vm.Set("splice", func(call goja.FunctionCall) goja.Value {
		_, ok := Splice(call.Argument(0), int(call.Argument(1).ToInteger()), int(call.Argument(2).ToInteger()), call.Arguments[3:])
		return vm.ToValue(ok)
	})
	exercise, err := vm.RunString(`(steps) => {
		const [ours, theirs] = [0, 1].map(() => Array.from({ length: 20 }, (_, i) => i));
		const splices = { shift: [0, 1], unshift: [0, 0, 'a', 'b'], swap: [2, 3, 'c'], beyond: [19, 5] };
		for (const step of steps) {
			if (step in splices) {
				if (!splice(ours, ...splices[step])) ours.splice(...splices[step]);
				theirs.splice(...splices[step]);
			} else for (const array of [ours, theirs]) {
				if (step === 'hole') delete array[1];
				else if (step === 'grow') array.length += 2;
				else array.push('d');
			}
			if (JSON.stringify([ours.length, Object.entries(ours)]) !== JSON.stringify([theirs.length, Object.entries(theirs)])) return false;
		}
		return splice([1], 0, 1) && !splice(Object.freeze([1]), 0, 1) && !splice(Object.seal([1]), 0, 0, 'a');
	}`)
	if err != nil {
		t.Fatal(err)
	}
	call, _ := goja.AssertFunction(exercise)
	rapid.Check(t, func(t *rapid.T) {
		steps := rapid.SliceOf(rapid.SampledFrom([]string{"shift", "unshift", "swap", "beyond", "push", "hole", "grow"})).Draw(t, "steps")
		if same, err := call(nil, vm.ToValue(steps)); err != nil || !same.ToBoolean() {
			t.Fatalf("the arrays differ (%v)", err)
		}
	})
}

func TestAnObjectIsAsTheAPIWouldMakeIt(t *testing.T) {
	vm := goja.New()
	exercise, err := vm.RunString(`(a, b) => {
		const seen = [];
		for (const key in a) { seen.push(key); delete a.z; a.added = 1 }
		a[0] = 'first'; b.more = 2; delete b.z;
		return JSON.stringify([seen, a, b, Object.getOwnPropertyDescriptors(b), a instanceof Object, new WeakMap([[a, 1]]).has(b)]);
	}`)
	if err != nil {
		t.Fatal(err)
	}
	call, _ := goja.AssertFunction(exercise)
	names := []string{"y", "7", "__proto__", "z", "y"}
	values := []goja.Value{vm.ToValue(1), vm.ToValue("two"), goja.Null(), vm.NewArray(), vm.ToValue(5)}
	var results []string
	for _, objects := range []Objects{In(vm), {vm: vm}} {
		result, err := call(nil, objects.New(names, values), objects.New(names, values))
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, result.String())
	}
	if results[0] != results[1] {
		t.Errorf("directly:  %s\nby the API: %s", results[0], results[1])
	}
}

func TestTextIsGojas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		units := rapid.SliceOf(rapid.SampledFrom([]uint16{'a', 0, 0xe9, 0x2013, 0xfeff, 0xd83e, 0xddfe})).Draw(t, "units")
		if value := goja.StringFromUTF16(units); Text(value) != value.String() {
			t.Fatalf("got %q, want %q", Text(value), value.String())
		}
	})
}

func TestAnArrayIsAsTheAPIWouldMakeIt(t *testing.T) {
	vm := goja.New()
	exercise, err := vm.RunString(`(a, b, none) => {
		a.push(3); a.tag = 1; Object.freeze(a); b.length = 1; b[4] = 5; none.unshift(0);
		return JSON.stringify([a, b, none].map((it) => [Object.getOwnPropertyDescriptors(it), Array.isArray(it), delete it.length]));
	}`)
	if err != nil {
		t.Fatal(err)
	}
	call, _ := goja.AssertFunction(exercise)
	items := []goja.Value{vm.ToValue(1), vm.ToValue("two")}
	var results []string
	for _, objects := range []Objects{In(vm), {vm: vm}} {
		result, err := call(nil, objects.NewArray(items), objects.NewArray(items), objects.NewArray(nil))
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, result.String())
	}
	if results[0] != results[1] {
		t.Errorf("directly:  %s\nby the API: %s", results[0], results[1])
	}
}
