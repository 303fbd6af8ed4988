// Package nodeutil is Node's util module.
package nodeutil

import (
	_ "embed"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var (
	//go:embed util.js
	source string
	//go:embed types.js
	typesSource string
	//go:embed equal.js
	equalSource string
	//go:embed extras.js
	extrasSource string
	//go:embed args.js
	argsSource string
	//go:embed mime.js
	mimeSource string
)

// Builtins are "util", "util/types" and the parts that they load on demand.
var Builtins = []realm.Builtin{
	{Name: "util", Source: source},
	{Name: "util/types", Source: typesSource},
	{Name: "internal/util/equal", Source: equalSource},
	{Name: "internal/util/extras", Source: extrasSource},
	{Name: "internal/util/args", Source: argsSource},
	{Name: "internal/util/mime", Source: mimeSource},
}
