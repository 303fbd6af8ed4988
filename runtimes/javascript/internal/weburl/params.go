package weburl

import (
	"encoding/hex"
	"net/url"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/textcodec"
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
	return textcodec.DecodeUTF8(PercentDecode(strings.ReplaceAll(text, "+", " ")))
}

// PercentDecode returns the bytes that text stands for. A "%" that starts no escape stands for itself.
func PercentDecode(text string) []byte {
	data := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '%' && i+2 < len(text) {
			if longer, err := hex.AppendDecode(data, []byte(text[i+1:i+3])); err == nil {
				data = longer
				i += 2
				continue
			}
		}
		data = append(data, text[i])
	}
	return data
}
