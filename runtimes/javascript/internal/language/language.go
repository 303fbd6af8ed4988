// Package language closes the gaps between goja's ECMAScript and Node's.
package language

import (
	_ "embed"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/program"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/typescript"
)

var (
	//go:embed generators.js
	generatorsSource string
	//go:embed weak.js
	weakSource string
	//go:embed regexp.js
	regExpSource string
	//go:embed surrogates.js
	surrogatesSource string
	//go:embed lastmatch.js
	lastMatchSource string
)

// Builtins are the globals that goja lacks.
var Builtins = []realm.Builtin{
	{Name: "internal/weak", Globals: []string{"WeakRef", "FinalizationRegistry"}, Source: weakSource},
	{Name: typescript.Generators, Globals: []string{typescript.Generators}, Source: generatorsSource},
	hook(program.HookRegExp, regExpHook),
	{Name: program.HookLastMatch, Globals: []string{program.HookLastMatch}, Source: lastMatchSource},
	hook(program.HookSort, sortHook),
	hook(program.HookJoin, joinHook),
	hook(program.HookSplice, spliceHook),
	hook(program.HookPower, powerHook),
	hook(program.HookText, textHook),
	hook(program.HookSearch, searchHook),
	hook(program.HookDate, dateHook),
	{Name: "internal/surrogates", Source: surrogatesSource},
	{Name: "internal/regexp", Source: regExpSource, Native: regExpNative},
}

// hook is a module that rewritten code finds as a global.
func hook(name string, native func(*realm.Realm) *goja.Object) realm.Builtin {
	return realm.Builtin{Name: name, Globals: []string{name}, Native: native}
}

// Install makes the changes that cannot wait for [Amend], because a script
// reaches these methods through a literal without naming any global.
func Install(r *realm.Realm) {
	forward(r, "Number", "toLocaleString")
	forward(r, "BigInt", "toLocaleString")
	forward(r, "Array", "toLocaleString")
	forward(r, "String", "localeCompare", "toLocaleLowerCase", "toLocaleUpperCase")
}

// Amend changes one of goja's globals, when a realm first uses it.
func Amend(r *realm.Realm, name string) {
	switch {
	case name == "Date":
		amendDate(r)
	case name == "Math":
		amendMath(r)
	case name == "Symbol":
		for _, key := range []string{"dispose", "asyncDispose"} {
			symbol := r.Invoke(r.Intrinsic(name).Get("for"), goja.Undefined(), r.VM.ToValue("nodejs."+key))
			realm.Rethrow(r.Intrinsic(name).DefineDataProperty(key, symbol, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
		}
	case strings.HasSuffix(name, "Error") && r.Intrinsic("Error").Get("captureStackTrace") == nil:
		addStackTraceAPI(r)
	}
}

func addStackTraceAPI(r *realm.Realm) {
	class := r.Intrinsic("Error")
	realm.Put(class, "stackTraceLimit", r.VM.ToValue(realm.StackTraceLimit))
	realm.PutHidden(class, "captureStackTrace", r.Func("captureStackTrace", func(call goja.FunctionCall) goja.Value {
		object, ok := call.Argument(0).(*goja.Object)
		if !ok {
			r.Throw("TypeError", "", "Invalid argument %s", call.Argument(0))
		}
		above := ""
		if function, ok := call.Argument(1).(*goja.Object); ok && function.Get("name") != nil {
			above = function.Get("name").String()
		}
		r.CaptureStackTrace(object, above)
		return goja.Undefined()
	}))
}
