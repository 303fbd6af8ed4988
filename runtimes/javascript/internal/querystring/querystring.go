// Package querystring is Node's querystring module.
package querystring

import (
	_ "embed"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

//go:embed querystring.js
var source string

// Builtin is the module "querystring".
var Builtin = realm.Builtin{Name: "querystring", Source: source}
