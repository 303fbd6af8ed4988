// Package nodeerrors lets the built-ins fail with Node's codes and wording.
package nodeerrors

import (
	_ "embed"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

//go:embed errors.js
var source string

// Builtin is the module "internal/errors".
var Builtin = realm.Builtin{Name: "internal/errors", Source: source}
