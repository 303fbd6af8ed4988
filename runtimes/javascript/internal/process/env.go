package process

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// environment is process.env. It asks the host for each variable when the
// script first reads it, and keeps the script's changes to itself.
type environment struct {
	r        *realm.Realm
	values   map[string]goja.Value // nil for one that is known to be absent
	assigned []string
}

func (e *environment) Get(name string) goja.Value {
	value, known := e.values[name]
	if !known {
		if reply := e.r.Ask(runtimes.Request{Op: runtimes.OpEnv, Name: name}); reply.Found {
			value = e.r.VM.ToValue(string(reply.Data))
		}
		e.values[name] = value
	}
	return value
}

func (e *environment) Has(name string) bool { return e.Get(name) != nil }

func (e *environment) Set(name string, value goja.Value) bool {
	if !slices.Contains(e.assigned, name) {
		e.assigned = append(e.assigned, name)
	}
	e.values[name] = e.r.VM.ToValue(value.String())
	return true
}

func (e *environment) Delete(name string) bool {
	e.values[name] = nil
	return true
}

func (e *environment) Keys() []string {
	var names []string
	for _, name := range slices.Concat(e.r.Ask(runtimes.Request{Op: runtimes.OpEnvNames}).Names, e.assigned) {
		if value, known := e.values[name]; (!known || value != nil) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
