package language

import (
	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/plain"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// joinHook measures the result before it builds it, where goja grows it by a quarter at a time.
func joinHook(r *realm.Realm) *goja.Object {
	quicken(r, "Array", "join", func(call goja.FunctionCall) goja.Value {
		items, isArray := plain.Items(call.This)
		if separator, ok := call.Argument(0).(goja.String); ok && isArray {
			return join(items, separator)
		}
		return nil
	})
	return r.VM.NewObject()
}

// join returns nil unless the items are all strings, and their sum could be one.
func join(items []goja.Value, separator goja.String) goja.Value {
	const longest = 1 << 28
	length, wide := 0, plain.IsWide(separator)
	for _, item := range items {
		text, ok := item.(goja.String)
		if !ok || length > longest {
			return nil
		}
		length, wide = length+text.Length()+separator.Length(), wide || plain.IsWide(text)
	}
	var joined goja.StringBuilder
	if wide {
		joined.LikelyUnicode(length)
	} else {
		joined.Grow(length)
	}
	for i, item := range items {
		if i > 0 {
			joined.WriteString(separator)
		}
		joined.WriteString(item.(goja.String))
	}
	return joined.String()
}
