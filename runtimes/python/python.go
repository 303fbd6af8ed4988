// Package python holds the runtime for Python lambdas, which is itself written
// in Python. Package sandbox finds an interpreter, confines it, and sends it this source.
package python

import (
	"embed"
	"io/fs"
)

//go:embed probe.py guest/*.py
var source embed.FS

// Source returns the runtime's files. Their names and contents are a matter
// between this package and package sandbox, and may change in any version.
func Source() fs.FS { return source }
