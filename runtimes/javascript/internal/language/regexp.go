package language

import (
	"reflect"
	"strings"
	"sync"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/program"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// regExpHook leaves the common patterns to goja, so that they load nothing.
func regExpHook(r *realm.Realm) *goja.Object {
	return r.Func("RegExp", func(call goja.FunctionCall) goja.Value {
		class, pattern, flags := call.Argument(0), call.Argument(1), call.Argument(2)
		if class.SameAs(r.Intrinsic("RegExp")) && !isPlain(pattern, flags) {
			return r.Invoke(r.Require("internal/regexp"), goja.Undefined(), pattern, flags)
		}
		if text, ok := pattern.(goja.String); ok && class.SameAs(r.Intrinsic("RegExp")) && strings.Contains(text.String(), "/") {
			call.Arguments[1] = r.VM.ToValue(escapeSlashes(text.String()))
		}
		object, err := r.VM.New(class, call.Arguments[1:]...)
		realm.Rethrow(err)
		return object
	})
}

// escapeSlashes spells a pattern as its source should be. goja would show each slash as \u002f.
func escapeSlashes(pattern string) string {
	return strings.NewReplacer(`\\`, `\\`, `\/`, `\/`, `/`, `\/`).Replace(pattern)
}

// AllowLongMatches lets a pattern such as "(?:[^"\\]|\\.)*" run over a long text. By
// default regexp2 gives up after some 30,000 turns, and V8 when it holds 64 MiB for them.
var AllowLongMatches = sync.OnceFunc(func() { regexp2.DefaultOptimizationOptions.MaxBacktrackingStackSize = 8 << 20 })

func isPlain(pattern, flags goja.Value) bool {
	if goja.IsUndefined(flags) {
		return goja.IsString(pattern) && program.PlainRegExp(pattern.String(), "")
	}
	return goja.IsString(pattern) && goja.IsString(flags) && program.PlainRegExp(pattern.String(), flags.String())
}

// longText is the length from which a text is worth converting for a search.
const longText = 4096

// textHook keeps a loop of matches from taking quadratic time. Before each
// match goja compares the text with the last one, unit by unit if it is held as
// UTF-16, but at once if it came from Go.
func textHook(r *realm.Realm) *goja.Object {
	var last goja.String
	var converted goja.Value
	return r.Func("text", func(call goja.FunctionCall) goja.Value {
		text, ok := call.Argument(0).(goja.String)
		if !ok || text.Length() < longText || reflect.TypeOf(text).Kind() == reflect.String {
			return call.Argument(0)
		}
		if last == nil || text.Length() != last.Length() || reflect.ValueOf(text).Pointer() != reflect.ValueOf(last).Pointer() {
			last, converted = text, r.VM.ToValue(text.String())
			if !converted.SameAs(text) { // it has half a surrogate pair
				converted = text
			}
		}
		return converted
	})
}

func regExpNative(r *realm.Realm) *goja.Object {
	return r.Object(realm.Funcs{"putLazy": func(call goja.FunctionCall) goja.Value {
		fill := call.Argument(2)
		r.PutLazy(call.Argument(0).ToObject(r.VM), call.Argument(1).String(), func() goja.Value { return r.Invoke(fill, goja.Undefined()) })
		return goja.Undefined()
	}})
}
