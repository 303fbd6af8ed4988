// Package fs is Node's fs and fs/promises over the host's file requests.
//
// Each operation is written once, in its synchronous form. The callback and
// promise forms run it at the call and deliver the outcome on a later turn of
// the event loop, so requests reach the host in the order of the script's calls.
package fs

import (
	_ "embed" // for the JavaScript half

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var (
	//go:embed fs.js
	fsSource string
	//go:embed promises.js
	promisesSource string
	//go:embed constants.js
	constantsSource string
	//go:embed common.js
	commonSource string
	//go:embed files.js
	filesSource string
	//go:embed entries.js
	entriesSource string
	//go:embed descriptors.js
	descriptorsSource string
	//go:embed copy.js
	copySource string
	//go:embed dir.js
	dirSource string
	//go:embed handle.js
	handleSource string
	//go:embed streams.js
	streamsSource string
)

// Builtins are the public modules and the parts that they load when needed.
var Builtins = []realm.Builtin{
	{Name: "fs", Source: fsSource},
	{Name: "fs/promises", Source: promisesSource},
	{Name: "constants", Source: constantsSource},
	{Name: "internal/fs/common", Source: commonSource, Native: native},
	{Name: "internal/fs/files", Source: filesSource},
	{Name: "internal/fs/entries", Source: entriesSource},
	{Name: "internal/fs/descriptors", Source: descriptorsSource},
	{Name: "internal/fs/copy", Source: copySource},
	{Name: "internal/fs/dir", Source: dirSource},
	{Name: "internal/fs/handle", Source: handleSource},
	{Name: "internal/fs/streams", Source: streamsSource},
}
