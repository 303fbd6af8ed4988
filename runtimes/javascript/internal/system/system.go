// Package system is Node's os and tty modules, for a guest that has no terminal
// and may learn nothing of the machine.
package system

import (
	_ "embed"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var (
	//go:embed os.js
	osSource string
	//go:embed constants.js
	constantsSource string
	//go:embed tty.js
	ttySource string
)

// Builtins are "os", its constants and "tty".
var Builtins = []realm.Builtin{
	{Name: "os", Source: osSource},
	{Name: "internal/os/constants", Source: constantsSource},
	{Name: "tty", Source: ttySource},
}
