// Package stream is Node's stream module, with stream/promises and stream/consumers.
//
// The order of events is Node 20's, and so are the names in _readableState and
// _writableState, which packages read. The constructors are plain functions
// because much code still extends them with Readable.call(this).
package stream

import (
	_ "embed" // for the JavaScript

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var (
	//go:embed stream.js
	streamSource string
	//go:embed promises.js
	promisesSource string
	//go:embed consumers.js
	consumersSource string
	//go:embed base.js
	baseSource string
	//go:embed errors.js
	errorsSource string
	//go:embed readable.js
	readableSource string
	//go:embed pipe.js
	pipeSource string
	//go:embed writable.js
	writableSource string
	//go:embed duplex.js
	duplexSource string
	//go:embed finished.js
	finishedSource string
	//go:embed iterate.js
	iterateSource string
	//go:embed from.js
	fromSource string
	//go:embed pipeline.js
	pipelineSource string
	//go:embed compose.js
	composeSource string
	//go:embed operators.js
	operatorsSource string
	//go:embed web.js
	webSource string
)

// Builtins are the public modules and the parts that they load when needed.
var Builtins = []realm.Builtin{
	{Name: "stream", Source: streamSource},
	{Name: "stream/promises", Source: promisesSource},
	{Name: "stream/consumers", Source: consumersSource},
	{Name: "internal/stream/base", Source: baseSource},
	{Name: "internal/stream/errors", Source: errorsSource},
	{Name: "internal/stream/readable", Source: readableSource},
	{Name: "internal/stream/pipe", Source: pipeSource},
	{Name: "internal/stream/writable", Source: writableSource},
	{Name: "internal/stream/duplex", Source: duplexSource},
	{Name: "internal/stream/finished", Source: finishedSource},
	{Name: "internal/stream/iterate", Source: iterateSource},
	{Name: "internal/stream/from", Source: fromSource},
	{Name: "internal/stream/pipeline", Source: pipelineSource},
	{Name: "internal/stream/compose", Source: composeSource},
	{Name: "internal/stream/operators", Source: operatorsSource},
	{Name: "internal/stream/web", Source: webSource},
}
