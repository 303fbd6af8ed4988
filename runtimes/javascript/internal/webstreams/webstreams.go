// Package webstreams is ReadableStream, WritableStream, TransformStream and
// their kin, as the Streams Standard has them, without BYOB readers.
package webstreams

import (
	_ "embed"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var (
	//go:embed module.js
	moduleSource string
	//go:embed queue.js
	queueSource string
	//go:embed source.js
	sourceSource string
	//go:embed readable.js
	readableSource string
	//go:embed sink.js
	sinkSource string
	//go:embed writable.js
	writableSource string
	//go:embed pipe.js
	pipeSource string
	//go:embed transform.js
	transformSource string
	//go:embed compression.js
	compressionSource string
)

// Builtins are the module "stream/web" and its parts.
var Builtins = []realm.Builtin{
	{Name: "stream/web", Source: moduleSource},
	{Name: "internal/webstreams/queue", Source: queueSource, Globals: []string{"CountQueuingStrategy", "ByteLengthQueuingStrategy"}},
	{Name: "internal/webstreams/source", Source: sourceSource},
	{
		Name: "internal/webstreams/readable", Source: readableSource,
		Globals: []string{"ReadableStream", "ReadableStreamDefaultReader", "ReadableStreamDefaultController"},
	},
	{Name: "internal/webstreams/sink", Source: sinkSource},
	{
		Name: "internal/webstreams/writable", Source: writableSource,
		Globals: []string{"WritableStream", "WritableStreamDefaultWriter", "WritableStreamDefaultController"},
	},
	{Name: "internal/webstreams/pipe", Source: pipeSource},
	{
		Name: "internal/webstreams/transform", Source: transformSource,
		Globals: []string{"TransformStream", "TransformStreamDefaultController", "TextEncoderStream", "TextDecoderStream"},
	},
	{Name: "internal/webstreams/compression", Source: compressionSource, Globals: []string{"CompressionStream", "DecompressionStream"}},
}
