// Package punycode is Node's punycode module.
package punycode

import (
	_ "embed"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

//go:embed punycode.js
var source string

// Builtin is the module "punycode".
var Builtin = realm.Builtin{Name: "punycode", Source: source}
