// Package stringdecoder is the module "string_decoder".
package stringdecoder

import (
	_ "embed"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/buffer"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

//go:embed stringdecoder.js
var source string

// Builtin is the module "string_decoder".
var Builtin = realm.Builtin{Name: "string_decoder", Source: source, Native: newNative}

// newNative borrows the Go half of Buffer, for its encodings.
func newNative(r *realm.Realm) *goja.Object { return buffer.Builtin.Native(r) }
