// Package events is Node's events module.
package events

import (
	_ "embed"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var (
	//go:embed events.js
	source string
	//go:embed waiting.js
	waitingSource string
)

// Builtins are the module "events" and the part that it loads on demand.
var Builtins = []realm.Builtin{
	{Name: "events", Source: source},
	{Name: "internal/events/waiting", Source: waitingSource},
}
