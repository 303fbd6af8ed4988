package javascript

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/json"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/language"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/modules"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/program"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

//go:embed drive.js
var driveSource string

var driveProgram = sync.OnceValue(func() *goja.Program {
	return goja.MustCompile("node:internal/drive", driveSource, true)
})

// A lambda takes one script from its source to its output.
type lambda struct {
	r      *realm.Realm
	loader *modules.Loader
	module *goja.Object
	// transform is the script's function of that name, or false, once the body has run to its end.
	transform goja.Value

	drive, end, findEntry, succeed, fail goja.Value
}

// newLambda does all that can be done before the call is known.
func newLambda(library *realm.Library, programs *program.Cache) *lambda {
	r := realm.New(library)
	language.Install(r)
	l := &lambda{r: r, loader: modules.NewLoader(r, programs)}
	var err error
	l.drive, err = r.VM.RunProgram(driveProgram())
	realm.Rethrow(err)
	l.end = r.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		l.transform = call.Argument(0)
		return goja.Undefined()
	})
	l.findEntry = r.VM.ToValue(func(goja.FunctionCall) goja.Value { return l.entry() })
	l.succeed = r.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		r.Succeed(l.output(call.Argument(0)))
		return goja.Undefined()
	})
	l.fail = r.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		r.Fail(call.Argument(0))
		return goja.Undefined()
	})
	return l
}

func (l *lambda) start(p *program.Program, dir string) {
	input := newInput(l.r)
	var variables []goja.Value
	l.module, variables = l.loader.Main(p, dir)
	body := l.r.Instantiate(p, append(variables, input, input.Get("tasks"), input.Get("meta"), l.end)...)
	l.r.Invoke(l.drive, goja.Undefined(), body, l.module.Get("exports"), l.findEntry, input, l.succeed, l.fail)
}

// entry returns the function to call once the body is done, or undefined if the body returned.
func (l *lambda) entry() goja.Value {
	if l.transform == nil {
		return goja.Undefined()
	}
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
		return strings.ToValidUTF8(result.String(), "\ufffd")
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
