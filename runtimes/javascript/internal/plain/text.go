package plain

import (
	"reflect"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/dop251/goja"
)

// wide returns the units of a string that goja holds as UTF-16, and nil for any other value.
func wide(value goja.Value) []uint16 {
	const byteOrderMark = 0xfeff
	v := reflect.ValueOf(value)
	if v.Kind() != reflect.Slice || v.Type().Elem().Kind() != reflect.Uint16 || v.Len() == 0 || v.Index(0).Uint() != byteOrderMark {
		return nil
	}
	return unsafe.Slice((*uint16)(v.UnsafePointer()), v.Len())[1:]
}

// IsWide reports whether a string is known to hold more than ASCII.
func IsWide(s goja.String) bool { return wide(s) != nil }

// Narrow mends a string that a builder left as UTF-16 though it is all ASCII,
// which goja would not find equal to the same text.
func Narrow(s goja.String) goja.String {
	if units := wide(s); units != nil && !slices.ContainsFunc(units, func(unit uint16) bool { return unit >= utf8.RuneSelf }) {
		return goja.StringFromUTF16(units)
	}
	return s
}

// Units returns the UTF-16 units of a string, each as a rune, in room if that is
// large enough. It also reports whether they are all ASCII.
func Units(room []rune, s goja.String) (runes []rune, ascii bool) {
	runes = slices.Grow(room[:0], s.Length())[:s.Length()]
	if units := wide(s); units != nil {
		for i, unit := range units {
			runes[i] = rune(unit)
		}
		return runes, false
	}
	if text := s.String(); len(text) == len(runes) {
		for i := range len(text) {
			runes[i] = rune(text[i])
		}
		if utf8.ValidString(text) { // else each stray byte stands for U+FFFD
			return runes, true
		}
	}
	for i := range runes {
		runes[i] = rune(s.CharAt(i))
	}
	return runes, false
}

// Text is value.String(), without the detour through runes that goja takes for
// a string that is not ASCII. A lone surrogate becomes U+FFFD.
func Text(value goja.Value) string {
	units := wide(value)
	if units == nil {
		return value.String()
	}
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
