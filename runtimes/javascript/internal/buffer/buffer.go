// Package buffer is the module "buffer" and the global Buffer. It lends its
// encodings to the other built-ins.
package buffer

import (
	"bytes"
	_ "embed"
	"slices"
	"unicode/utf8"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

//go:embed buffer.js
var source string

// Builtin is the module "buffer".
var Builtin = realm.Builtin{Name: "buffer", Globals: []string{"Buffer"}, Source: source, Native: newNative}

// Reserve throws an error of kind memory if size bytes cannot fit in the call's limit.
func Reserve(r *realm.Realm, size int64) {
	if limit := r.Call.Limits.Memory; limit > 0 && size > limit {
		panic(r.NewError(runtimes.Errorf(runtimes.KindMemory,
			"Lambda exceeded its memory limit of %d MiB by allocating %d bytes at once", limit>>20, size).
			WithHint("raise it with --memory")))
	}
}

// native is the Go half. The JavaScript half has checked the arguments, but a
// script can lie to it about a length, so every range is clamped again here.
type native struct{ *realm.Realm }

func newNative(r *realm.Realm) *goja.Object {
	n := native{r}
	return r.Object(realm.Funcs{
		"reserve":          n.reserve,
		"encodingName":     n.encodingName,
		"encode":           n.encode,
		"decode":           n.decode,
		"byteLength":       n.byteLength,
		"write":            n.write,
		"copy":             n.copy,
		"fill":             n.fill,
		"compare":          n.compare,
		"indexOf":          n.indexOf,
		"swap":             n.swap,
		"isUtf8":           n.isUTF8,
		"isAscii":          n.isASCII,
		"addNumberMethods": n.addNumberMethods,
	})
}

// encoding reads the name of an encoding, where undefined means UTF-8.
func (n native) encoding(name goja.Value) Encoding {
	if goja.IsUndefined(name) {
		return UTF8
	}
	encoding, ok := ParseEncoding(name.String())
	if !ok {
		n.Throw("TypeError", "ERR_UNKNOWN_ENCODING", "Unknown encoding: %s", name)
	}
	return encoding
}

// span returns the bytes of view from start up to end.
func (n native) span(view, start, end goja.Value) []byte {
	from, to := start.ToInteger(), end.ToInteger()
	data := n.Bytes(view)
	to = min(max(to, 0), int64(len(data)))
	return data[min(max(from, 0), to):to]
}

// reserve(size) returns size, if so many bytes may be allocated.
func (n native) reserve(call goja.FunctionCall) goja.Value {
	Reserve(n.Realm, call.Argument(0).ToInteger())
	return call.Argument(0)
}

// encodingName(name) returns the usual spelling of an encoding, or undefined.
func (n native) encodingName(call goja.FunctionCall) goja.Value {
	if encoding, ok := ParseEncoding(call.Argument(0).String()); ok {
		return n.VM.ToValue(string(encoding))
	}
	return goja.Undefined()
}

// encode(text, encoding) returns an ArrayBuffer.
func (n native) encode(call goja.FunctionCall) goja.Value {
	return n.NewBytes(n.encoding(call.Argument(1)).Bytes(call.Argument(0)))
}

// decode(view, start, end, encoding) returns a string.
func (n native) decode(call goja.FunctionCall) goja.Value {
	encoding := n.encoding(call.Argument(3))
	return encoding.Text(n.VM, n.span(call.Argument(0), call.Argument(1), call.Argument(2)))
}

// byteLength(text, encoding) counts as UTF-8 what it cannot name, as Node does.
func (n native) byteLength(call goja.FunctionCall) goja.Value {
	encoding, _ := ParseEncoding(call.Argument(1).String())
	return n.VM.ToValue(encoding.size(call.Argument(0)))
}

// write(view, start, end, text, encoding) stores whole characters, and counts their bytes.
func (n native) write(call goja.FunctionCall) goja.Value {
	encoding := n.encoding(call.Argument(4))
	data := encoding.Bytes(call.Argument(3))
	room := n.span(call.Argument(0), call.Argument(1), call.Argument(2))
	size := min(len(room), len(data))
	if encoding == UTF16 {
		size &^= 1
	}
	for encoding == UTF8 && size > 0 && size < len(data) && !utf8.RuneStart(data[size]) {
		size--
	}
	return n.VM.ToValue(copy(room, data[:size]))
}

// copy(source, start, end, target, offset) returns the number of bytes that fitted.
func (n native) copy(call goja.FunctionCall) goja.Value {
	target := n.span(call.Argument(3), call.Argument(4), goja.PositiveInf())
	return n.VM.ToValue(copy(target, n.span(call.Argument(0), call.Argument(1), call.Argument(2))))
}

// fill(view, start, end, pattern) repeats the bytes of pattern.
func (n native) fill(call goja.FunctionCall) goja.Value {
	room := n.span(call.Argument(0), call.Argument(1), call.Argument(2))
	for done := copy(room, n.Bytes(call.Argument(3))); done > 0 && done < len(room); {
		done += copy(room[done:], room[:done])
	}
	return goja.Undefined()
}

func (n native) compare(call goja.FunctionCall) goja.Value {
	return n.VM.ToValue(bytes.Compare(n.Bytes(call.Argument(0)), n.Bytes(call.Argument(1))))
}

// indexOf(view, needle, from, forward, unit) finds a byte or a run of bytes, at
// a multiple of unit.
func (n native) indexOf(call goja.FunctionCall) goja.Value {
	var needle []byte
	if value := call.Argument(1); goja.IsNumber(value) {
		needle = []byte{byte(value.ToInteger())}
	} else {
		needle = n.Bytes(value)
	}
	data := n.Bytes(call.Argument(0))
	from := call.Argument(2).ToInteger()
	if from < 0 {
		from += int64(len(data))
	}
	start := int(min(max(from, -1), int64(len(data))))
	unit := int(max(call.Argument(4).ToInteger(), 1))
	switch {
	case len(needle) == 0:
		return n.VM.ToValue(max(start, 0))
	case len(needle) < unit:
		return n.VM.ToValue(-1)
	case call.Argument(3).ToBoolean():
		return n.VM.ToValue(indexFrom(data, needle[:len(needle)/unit*unit], max(start, 0)/unit*unit, unit))
	}
	return n.VM.ToValue(lastIndexFrom(data, needle[:len(needle)/unit*unit], start, unit))
}

func indexFrom(data, needle []byte, start, unit int) int {
	for {
		i := bytes.Index(data[start:], needle)
		if i < 0 {
			return -1
		}
		if start += i; start%unit == 0 {
			return start
		}
		start++
	}
}

func lastIndexFrom(data, needle []byte, start, unit int) int {
	for start >= 0 {
		start = bytes.LastIndex(data[:min(start+len(needle), len(data))], needle)
		if start < 0 || start%unit == 0 {
			return start
		}
		start--
	}
	return -1
}

// swap(view, size) reverses each group of size bytes, and returns view.
func (n native) swap(call goja.FunctionCall) goja.Value {
	data, size := n.Bytes(call.Argument(0)), int(call.Argument(1).ToInteger())
	if len(data)%size != 0 {
		n.Throw("RangeError", "ERR_INVALID_BUFFER_SIZE", "Buffer size must be a multiple of %d-bits", size*8)
	}
	for group := range slices.Chunk(data, size) {
		slices.Reverse(group)
	}
	return call.Argument(0)
}

func (n native) isUTF8(call goja.FunctionCall) goja.Value {
	return n.VM.ToValue(utf8.Valid(n.Bytes(call.Argument(0))))
}

func (n native) isASCII(call goja.FunctionCall) goja.Value {
	return n.VM.ToValue(isASCII(n.Bytes(call.Argument(0))))
}
