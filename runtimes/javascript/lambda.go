package javascript

import (
	_ "embed"
	"sync"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/json"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/language"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/modules"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/plain"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/program"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

//go:embed await.js
var awaitSource string

var awaitProgram = sync.OnceValue(func() *goja.Program {
	return goja.MustCompile("node:internal/await", awaitSource, true)
})

// A lambda takes one script from its source to its output.
type lambda struct {
	r      *realm.Realm
	loader *modules.Loader
	module *goja.Object
	defers bool // promise jobs that are queued may yet change the result
	// transform is the script's function of that name, or false, once the body has run to its end.
	transform goja.Value
}

// newLambda does all that can be done before the call is known.
func newLambda(library *realm.Library, programs *program.Cache) *lambda {
	r := realm.New(library)
	r.BeforeRoaming = func() { language.Install(r) }
	return &lambda{r: r, loader: modules.NewLoader(r, programs)}
}

func (l *lambda) start(p *program.Program, dir string) {
	input := newInput(l.r)
	var variables []goja.Value
	l.module, variables = l.loader.Main(p, dir)
	end := l.callback(func(transform goja.Value) { l.transform = transform })
	body := l.r.Instantiate(p, append(variables, input, input.Get("tasks"), input.Get("meta"), end)...)
	result := l.r.Invoke(body, l.module.Get("exports"))
	if l.defers = p.Defers; l.defers {
		l.await(result, func(returned goja.Value) { l.enter(returned, input) })
	} else {
		l.enter(result, input)
	}
}

// enter goes on from the body's result, calling the entry point unless the body returned.
func (l *lambda) enter(result, input goja.Value) {
	if l.transform != nil {
		result = l.r.Invoke(l.entry(), goja.Undefined(), input)
	}
	succeed := func(result goja.Value) { l.r.Succeed(l.output(result)) }
	if object, ok := result.(*goja.Object); ok && (l.defers || isFunction(object.Get("then"))) {
		l.await(result, succeed)
	} else {
		succeed(result)
	}
}

// await calls next when value has settled. If either throws, the call fails.
func (l *lambda) await(value goja.Value, next func(goja.Value)) {
	await, err := l.r.VM.RunProgram(awaitProgram())
	realm.Rethrow(err)
	l.r.Invoke(await, goja.Undefined(), value, l.callback(next), l.callback(l.r.Fail))
}

func (l *lambda) callback(f func(goja.Value)) goja.Value {
	return l.r.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		f(call.Argument(0))
		return goja.Undefined()
	})
}

// entry returns the entry point that the body has defined.
func (l *lambda) entry() goja.Value {
	exports := l.module.Get("exports")
	if isFunction(exports) {
		return exports
	}
	if object, ok := exports.(*goja.Object); ok {
		if entry := l.method(object, "default"); entry != nil {
			return entry
		}
		if entry := l.method(object, "transform"); entry != nil {
			return entry
		}
		if inner, ok := object.Get("default").(*goja.Object); ok {
			if entry := l.method(inner, "transform"); entry != nil {
				return entry
			}
		}
	}
	if isFunction(l.transform) {
		return l.transform
	}
	panic(l.r.NewError(runtimes.Errorf(runtimes.KindSyntax, "the script has no entry point and did not return").
		WithHint("export a function, define transform(input), or end with a return")))
}

// method returns a function of object's, bound to it, or nil if there is none by that name.
func (l *lambda) method(object *goja.Object, name string) goja.Value {
	function := object.Get(name)
	if !isFunction(function) {
		return nil
	}
	return l.r.VM.ToValue(func(call goja.FunctionCall) goja.Value { return l.r.Invoke(function, object, call.Arguments...) })
}

func isFunction(value goja.Value) bool {
	_, ok := goja.AssertFunction(value)
	return ok
}

func (l *lambda) output(result goja.Value) string {
	if goja.IsUndefined(result) || goja.IsNull(result) {
		return ""
	}
	if goja.IsString(result) {
		return plain.Text(result)
	}
	text, ok := json.Stringify(l.r, result, "  ")
	if !ok {
		what := "a value that JSON cannot hold"
		if isFunction(result) {
			what = "a function, which JSON cannot hold"
		}
		l.r.Throw("TypeError", "", "the result is %s; return a string or plain data", what)
	}
	return text
}
