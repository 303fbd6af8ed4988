// Package webevents is Event, EventTarget, AbortController, AbortSignal and DOMException.
package webevents

import (
	_ "embed"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var (
	//go:embed exception.js
	exceptionSource string
	//go:embed event.js
	eventSource string
	//go:embed abort.js
	abortSource string
)

// Builtins are the three parts, each of which loads by itself.
var Builtins = []realm.Builtin{
	{Name: "internal/dom-exception", Globals: []string{"DOMException"}, Source: exceptionSource},
	{Name: "internal/event-target", Globals: []string{"Event", "CustomEvent", "EventTarget"}, Source: eventSource},
	{Name: "internal/abort", Globals: []string{"AbortController", "AbortSignal"}, Source: abortSource},
}
