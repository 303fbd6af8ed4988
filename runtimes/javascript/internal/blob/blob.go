// Package blob is Blob and File.
package blob

import (
	_ "embed"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

//go:embed blob.js
var source string

// Builtin is the module "internal/blob".
var Builtin = realm.Builtin{Name: "internal/blob", Globals: []string{"Blob", "File"}, Source: source}
