// Package weburl is URL, URLSearchParams and the module "url".
package weburl

import (
	_ "embed"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var (
	//go:embed url.js
	urlSource string
	//go:embed params.js
	paramsSource string
	//go:embed module.js
	moduleSource string
	//go:embed legacy.js
	legacySource string
	//go:embed resolve.js
	resolveSource string
)

// Builtins are the two classes, the module, and the parts that they load on first use.
var Builtins = []realm.Builtin{
	{Name: "url", Source: moduleSource},
	{Name: "internal/url", Globals: []string{"URL"}, Source: urlSource},
	{Name: "internal/url/params", Globals: []string{"URLSearchParams"}, Source: paramsSource, Native: paramsNative},
	{Name: "internal/url/parser", Native: parserNative},
	{Name: "internal/url/legacy", Source: legacySource},
	{Name: "internal/url/resolve", Source: resolveSource},
}
