// Package textcodec is TextEncoder, TextDecoder, atob and btoa.
package textcodec

import (
	_ "embed"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/buffer"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var (
	//go:embed encoding.js
	encodingSource string
	//go:embed base64.js
	base64Source string
)

// Builtins are the codecs, and "internal/utf8" for built-ins that need no class.
var Builtins = []realm.Builtin{
	{Name: "internal/encoding", Globals: []string{"TextEncoder", "TextDecoder"}, Source: encodingSource, Native: encodingNative},
	{Name: "internal/base64", Globals: []string{"atob", "btoa"}, Source: base64Source, Native: base64Native},
	{Name: "internal/utf8", Native: utf8Native},
}

func utf8Native(r *realm.Realm) *goja.Object {
	return r.Object(realm.Funcs{
		"encode": func(call goja.FunctionCall) goja.Value {
			return r.NewBytes([]byte(call.Argument(0).String()))
		},
		// As on the web, a leading byte order mark is dropped.
		"decode": func(call goja.FunctionCall) goja.Value {
			return r.VM.ToValue(strings.TrimPrefix(buffer.DecodeUTF8(r.Bytes(call.Argument(0))), byteOrderMark))
		},
	})
}

func encodingNative(r *realm.Realm) *goja.Object {
	return r.Object(realm.Funcs{
		// (text, bytes) → [UTF-16 units read, bytes written]
		"encodeInto": func(call goja.FunctionCall) goja.Value {
			text, into := call.Argument(0).String(), r.Bytes(call.Argument(1))
			read, written := 0, 0
			for _, c := range text {
				if written+utf8.RuneLen(c) > len(into) {
					break
				}
				written += utf8.EncodeRune(into[written:], c)
				read++
				if c > 0xffff {
					read++
				}
			}
			return r.VM.NewArray(read, written)
		},
		// (label, fatal, ignoreBOM) → [name, decode], or undefined for an unknown label
		"decoder": func(call goja.FunctionCall) goja.Value {
			charset, err := htmlindex.Get(call.Argument(0).String())
			if err != nil {
				return goja.Undefined()
			}
			name, err := htmlindex.Name(charset)
			if err != nil || name == "replacement" || name == "x-user-defined" {
				return goja.Undefined()
			}
			d := newDecoder(charset, call.Argument(1).ToBoolean(), call.Argument(2).ToBoolean())
			return r.VM.NewArray(name, func(call goja.FunctionCall) goja.Value {
				text, ok := d.decode(r.Bytes(call.Argument(0)), !call.Argument(1).ToBoolean())
				if !ok {
					r.Throw("TypeError", "ERR_ENCODING_INVALID_ENCODED_DATA", "The encoded data was not valid for encoding %s", name)
				}
				return r.VM.ToValue(text)
			})
		},
	})
}
