package buffer

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja"
)

// An Encoding is one of Node's ways between strings and bytes, in its usual spelling.
type Encoding string

// The encodings that Node knows.
const (
	UTF8      Encoding = "utf8"
	UTF16     Encoding = "utf16le"
	Latin1    Encoding = "latin1"
	ASCII     Encoding = "ascii"
	Hex       Encoding = "hex"
	Base64    Encoding = "base64"
	Base64URL Encoding = "base64url"
)

// ParseEncoding reads any spelling of an encoding. For other names it returns UTF8 and false.
func ParseEncoding(name string) (Encoding, bool) {
	switch name := Encoding(strings.ToLower(name)); name {
	case UTF8, UTF16, Latin1, ASCII, Hex, Base64, Base64URL:
		return name, true
	case "utf-8":
		return UTF8, true
	case "ucs2", "ucs-2", "utf-16le":
		return UTF16, true
	case "binary":
		return Latin1, true
	}
	return UTF8, false
}

// Bytes returns what a string stands for. Like Node, it never fails: it passes
// over or stops at what the encoding cannot hold.
func (e Encoding) Bytes(value goja.Value) []byte {
	switch e {
	case UTF16:
		text := asString(value)
		data := make([]byte, 2*text.Length())
		for i := range len(data) / 2 {
			binary.LittleEndian.PutUint16(data[2*i:], text.CharAt(i))
		}
		return data
	case Latin1, ASCII:
		return lowBytes(value)
	case Hex:
		digits := lowBytes(value)
		data := make([]byte, len(digits)/2)
		size, _ := hex.Decode(data, digits) // the bytes before a bad digit stand
		return data[:size]
	case Base64, Base64URL:
		return decodeBase64(lowBytes(value))
	default:
		return []byte(value.String())
	}
}

// Text returns data as a string.
func (e Encoding) Text(vm *goja.Runtime, data []byte) goja.Value {
	switch e {
	case UTF16:
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = binary.LittleEndian.Uint16(data[2*i:])
		}
		return goja.StringFromUTF16(units)
	case Latin1:
		units := make([]uint16, len(data))
		for i, b := range data {
			units[i] = uint16(b)
		}
		return goja.StringFromUTF16(units)
	case ASCII:
		low := make([]byte, len(data))
		for i, b := range data {
			low[i] = b & 0x7f
		}
		return vm.ToValue(string(low))
	case Hex:
		return vm.ToValue(hex.EncodeToString(data))
	case Base64:
		return vm.ToValue(base64.StdEncoding.EncodeToString(data))
	case Base64URL:
		return vm.ToValue(base64.RawURLEncoding.EncodeToString(data))
	default:
		return vm.ToValue(DecodeUTF8(data))
	}
}

// size is Buffer.byteLength, which takes hex and base64 to be well formed.
func (e Encoding) size(value goja.Value) int {
	text := asString(value)
	switch e {
	case UTF16:
		return 2 * text.Length()
	case Latin1, ASCII:
		return text.Length()
	case Hex:
		return text.Length() / 2
	case Base64, Base64URL:
		digits := text.Length()
		for range 2 {
			if digits > 0 && text.CharAt(digits-1) == '=' {
				digits--
			}
		}
		return digits * 3 / 4
	default:
		return len(text.String())
	}
}

func asString(value goja.Value) goja.String {
	if text, ok := value.(goja.String); ok {
		return text
	}
	var text goja.StringBuilder
	text.WriteUTF8String(value.String())
	return text.String()
}

// lowBytes returns the low byte of each UTF-16 unit.
func lowBytes(value goja.Value) []byte {
	text := asString(value)
	data := make([]byte, text.Length())
	for i := range data {
		data[i] = byte(text.CharAt(i))
	}
	return data
}

func isASCII(data []byte) bool {
	return !slices.ContainsFunc(data, func(b byte) bool { return b >= utf8.RuneSelf })
}

// decodeBase64 takes both alphabets, skips other characters, and ends at the
// first "=". It overwrites text.
func decodeBase64(text []byte) []byte {
	if data, err := base64.StdEncoding.AppendDecode(nil, text); err == nil {
		return data
	}
	digits := text[:0]
	for _, c := range text {
		if c == '=' {
			break
		}
		switch {
		case c == '-':
			digits = append(digits, '+')
		case c == '_':
			digits = append(digits, '/')
		case c == '+', c == '/', '0' <= c && c <= '9', 'A' <= c && c <= 'Z', 'a' <= c && c <= 'z':
			digits = append(digits, c)
		}
	}
	if len(digits)%4 == 1 {
		digits = digits[:len(digits)-1]
	}
	data, _ := base64.RawStdEncoding.AppendDecode(nil, digits) // only what it accepts is left
	return data
}

// DecodeUTF8 puts one U+FFFD for each sequence that breaks off, as the WHATWG
// Encoding standard asks. Go's own conversion puts one for each byte.
func DecodeUTF8(data []byte) string {
	if utf8.Valid(data) {
		return string(data)
	}
	var text strings.Builder
	text.Grow(len(data))
	for len(data) > 0 {
		char, size := utf8.DecodeRune(data)
		if char == utf8.RuneError && size == 1 {
			for size < len(data) && !utf8.FullRune(data[:size+1]) {
				size++
			}
		}
		text.WriteRune(char)
		data = data[size:]
	}
	return text.String()
}
