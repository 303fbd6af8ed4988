package javascript

import (
	"slices"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/assert"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/blob"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/buffer"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/clone"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/console"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/events"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/fetch"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/fs"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/inspect"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/intl"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/language"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/modules"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/nodecrypto"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/nodeerrors"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/nodeutil"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/path"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/performance"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/process"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/punycode"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/querystring"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/readline"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/stream"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/stringdecoder"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/system"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/textcodec"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/timers"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/webevents"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/webidl"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/webstreams"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/weburl"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/zlib"
)

// builtins lists every module that ships with the runtime.
func builtins() []realm.Builtin {
	return slices.Concat(
		[]realm.Builtin{
			hostBuiltin,
			blob.Builtin,
			buffer.Builtin,
			clone.Builtin,
			nodeerrors.Builtin,
			performance.Builtin,
			process.Builtin,
			punycode.Builtin,
			querystring.Builtin,
			stringdecoder.Builtin,
			webidl.Builtin,
		},
		assert.Builtins,
		console.Builtins,
		events.Builtins,
		fetch.Builtins,
		fs.Builtins,
		inspect.Builtins,
		intl.Builtins,
		language.Builtins,
		modules.Builtins,
		nodecrypto.Builtins,
		nodeutil.Builtins,
		path.Builtins,
		readline.Builtins,
		stream.Builtins,
		system.Builtins,
		textcodec.Builtins,
		timers.Builtins,
		webevents.Builtins,
		webstreams.Builtins,
		weburl.Builtins,
		zlib.Builtins,
	)
}
