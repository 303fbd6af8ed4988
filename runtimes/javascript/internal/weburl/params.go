package weburl

import (
	"net/url"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/buffer"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

func paramsNative(r *realm.Realm) *goja.Object {
	return r.Object(realm.Funcs{
		// (query) → [[name, value]…]
		"parse": func(call goja.FunctionCall) goja.Value {
			var pairs []any
			for field := range strings.SplitSeq(call.Argument(0).String(), "&") {
				if field != "" {
					name, value, _ := strings.Cut(field, "=")
					pairs = append(pairs, r.VM.NewArray(formDecode(name), formDecode(value)))
				}
			}
			return r.VM.NewArray(pairs...)
		},
		"escape": func(call goja.FunctionCall) goja.Value {
			// Forms and net/url disagree on two characters.
			escaped := url.QueryEscape(call.Argument(0).String())
			return r.VM.ToValue(strings.ReplaceAll(strings.ReplaceAll(escaped, "~", "%7E"), "%2A", "*"))
		},
	})
}

func formDecode(text string) string {
	if !strings.ContainsAny(text, "+%") {
		return text
	}
	return buffer.DecodeUTF8(PercentDecode(strings.ReplaceAll(text, "+", " ")))
}
