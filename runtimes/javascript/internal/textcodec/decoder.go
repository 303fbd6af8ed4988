package textcodec

import (
	"bytes"
	"errors"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\ufeff"

// A decoder turns the chunks of one stream after another into text.
type decoder struct {
	charset        encoding.Encoding
	transformer    transform.Transformer
	fatal, keepBOM bool

	pending []byte // the start of a character that the last chunk cut short
	started bool   // the stream has given text, so a mark is no longer a mark
}

func newDecoder(charset encoding.Encoding, fatal, keepBOM bool) *decoder {
	return &decoder{charset: charset, transformer: charset.NewDecoder(), fatal: fatal, keepBOM: keepBOM}
}

// decode returns the text that chunk completes. It is not ok if the decoder is
// fatal and the bytes are invalid.
func (d *decoder) decode(chunk []byte, last bool) (text string, ok bool) {
	if len(d.pending) > 0 {
		chunk = append(d.pending, chunk...)
	}
	out, used := d.transform(chunk, last)
	ok = !d.fatal || d.faithful(out, chunk[:used])
	d.pending = bytes.Clone(chunk[used:])
	if !d.started && len(out) > 0 {
		d.started = true
		if !d.keepBOM {
			out = bytes.TrimPrefix(out, []byte(byteOrderMark))
		}
	}
	if last || !ok {
		d.transformer.Reset()
		d.pending, d.started = nil, false
	}
	return string(out), ok
}

func (d *decoder) transform(chunk []byte, last bool) (out []byte, used int) {
	if d.charset == unicode.UTF8 && utf8.Valid(chunk) {
		return chunk, len(chunk)
	}
	for {
		out = slices.Grow(out, len(chunk)-used+2*utf8.UTFMax)
		written, read, err := d.transformer.Transform(out[len(out):cap(out)], chunk[used:], last)
		out, used = out[:len(out)+written], used+read
		if !errors.Is(err, transform.ErrShortDst) {
			return out, used
		}
	}
}

// faithful reports whether text is what source spelled. The decoders of x/text
// report no errors, but a U+FFFD that they made up does not encode back to its source.
func (d *decoder) faithful(text, source []byte) bool {
	if !bytes.Contains(text, []byte(string(utf8.RuneError))) {
		return true
	}
	again, err := d.charset.NewEncoder().Bytes(text)
	return err == nil && bytes.Equal(again, source)
}
