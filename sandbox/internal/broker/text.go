package broker

import (
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// DecodeText returns a file as UTF-8 if a byte order mark says what it is, and else as it is.
func DecodeText(data []byte) string {
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), string(data)) // its decoders replace what they cannot read
	return text
}
