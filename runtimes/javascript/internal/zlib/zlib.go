// Package zlib is Node's zlib module on compress/flate and a Go port of Brotli.
//
// Headers, checksums and errors are zlib's. The deflated bytes between them
// are Go's: any inflater reads them, but they differ from what Node writes.
package zlib

import (
	"bytes"
	_ "embed" // for the JavaScript half
	"errors"
	"hash/crc32"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/internal/overrun"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var (
	//go:embed zlib.js
	zlibSource string
	//go:embed codec.js
	codecSource string
	//go:embed streams.js
	streamsSource string
)

// Builtins are the module and the parts that it loads when needed.
var Builtins = []realm.Builtin{
	{Name: "zlib", Source: zlibSource},
	{Name: "internal/zlib/codec", Source: codecSource, Native: native},
	{Name: "internal/zlib/streams", Source: streamsSource},
}

// A format is the framing around compressed data.
type format string

const (
	formatRaw    format = "raw"
	formatZlib   format = "zlib"
	formatGzip   format = "gzip"
	formatEither format = "either" // zlib or gzip, told apart by the header
	formatBrotli format = "brotli"
)

// A flush says how much of its output a codec must give up.
type flush int

// The values are zlib's.
const (
	flushNone   flush = 0
	flushFull   flush = 3
	flushFinish flush = 4
)

// A codec turns one stream of bytes into another, a piece at a time.
type codec interface {
	// process takes the next piece, and writes what comes of it to the codec's output.
	process(input []byte, flush flush) error
	// progress tells how many bytes were taken, and whether the stream is complete.
	progress() (taken int64, complete bool)
}

// A zlibError is a failure as zlib or Brotli names it.
type zlibError struct {
	code    string
	errno   int
	message string
}

func (e *zlibError) Error() string { return e.message }

// An output gathers what a codec makes, up to a bound on the whole stream.
type output struct {
	pending bytes.Buffer
	room    int64
	excess  error
}

func (o *output) Write(p []byte) (int, error) {
	if o.room -= int64(len(p)); o.room < 0 {
		return 0, o.excess
	}
	return o.pending.Write(p)
}

func (o *output) take() []byte {
	data := o.pending.Bytes()
	o.pending = bytes.Buffer{}
	return data
}

var errTooLarge = errors.New("output passes maxOutputLength")

type binding struct{ *realm.Realm }

func native(r *realm.Realm) *goja.Object {
	b := binding{r}
	return r.Object(realm.Funcs{"open": b.open, "crc32": b.crc32})
}

// open(format, compresses, level, window, maxOutput, dictionary) returns a codec.
func (b binding) open(call goja.FunctionCall) goja.Value {
	format := format(call.Argument(0).String())
	level, window := int(call.Argument(2).ToInteger()), int(call.Argument(3).ToInteger())
	maxOutput := call.Argument(4).ToInteger()
	out := &output{room: maxOutput, excess: errTooLarge}
	var dictionary []byte
	if !goja.IsUndefined(call.Argument(5)) {
		dictionary = bytes.Clone(b.Bytes(call.Argument(5)))
	}

	var c codec
	if call.Argument(1).ToBoolean() {
		c = &compressor{format: format, level: level, window: window, dictionary: dictionary, out: out}
	} else {
		if limit := b.Call.Limits.Decompressed; limit < out.room {
			out.room = limit
			out.excess = overrun.Size("decompressed data", limit, "--max-decompressed")
		}
		c = newDecompressor(format, dictionary, out)
	}
	return b.Object(realm.Funcs{
		"process": func(call goja.FunctionCall) goja.Value {
			err := c.process(b.data(call.Argument(0)), flush(call.Argument(1).ToInteger()))
			if errors.Is(err, errTooLarge) {
				b.Throw("RangeError", "ERR_BUFFER_TOO_LARGE", "Cannot create a Buffer larger than %d bytes", maxOutput)
			}
			if err != nil {
				panic(b.newError(err))
			}
			taken, complete := c.progress()
			return b.VM.NewArray(b.NewBytes(out.take()), taken, complete)
		},
	})
}

func (b binding) newError(err error) *goja.Object {
	failure, ok := errors.AsType[*zlibError](err)
	if !ok {
		return b.NewError(err)
	}
	object := b.NewError(runtimes.Errorf(runtimes.KindException, "%s", failure.message))
	// A new error object cannot refuse a property.
	_ = object.Set("errno", failure.errno)
	_ = object.Set("code", failure.code)
	return object
}

// crc32(data, value) continues a checksum.
func (b binding) crc32(call goja.FunctionCall) goja.Value {
	return b.VM.ToValue(crc32.Update(uint32(call.Argument(1).ToInteger()), crc32.IEEETable, b.data(call.Argument(0))))
}

func (b binding) data(value goja.Value) []byte {
	if goja.IsString(value) {
		return []byte(value.String())
	}
	return b.Bytes(value)
}
