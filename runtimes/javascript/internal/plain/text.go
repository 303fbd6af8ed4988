package plain

import (
	"reflect"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/dop251/goja"
)

// Text is value.String(), without the detour through runes that goja takes for
// a string that is not ASCII. A lone surrogate becomes U+FFFD.
func Text(value goja.Value) string {
	const byteOrderMark = 0xfeff
	v := reflect.ValueOf(value)
	if v.Kind() != reflect.Slice || v.Type().Elem().Kind() != reflect.Uint16 || v.Len() == 0 || v.Index(0).Uint() != byteOrderMark {
		return value.String()
	}
	units := unsafe.Slice((*uint16)(v.UnsafePointer()), v.Len())[1:]
	text := make([]byte, 0, len(units)+len(units)/8)
	for i := 0; i < len(units); i++ {
		c := rune(units[i])
		if c < utf8.RuneSelf {
			text = append(text, byte(c))
			continue
		}
		if utf16.IsSurrogate(c) && i+1 < len(units) {
			if pair := utf16.DecodeRune(c, rune(units[i+1])); pair != utf8.RuneError {
				c = pair
				i++
			}
		}
		text = utf8.AppendRune(text, c)
	}
	return unsafe.String(unsafe.SliceData(text), len(text))
}
