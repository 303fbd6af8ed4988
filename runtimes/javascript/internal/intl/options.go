package intl

import (
	"math"
	"slices"

	"github.com/dop251/goja"
)

// options reads the options argument of a constructor or method.
type options struct {
	env    *env
	owner  string
	object *goja.Object // nil if there was none
}

func (e *env) options(owner string, value goja.Value) options {
	o := options{env: e, owner: owner}
	if !goja.IsUndefined(value) {
		o.object = value.ToObject(e.VM)
	}
	return o
}

// get returns nil for an option that is not set.
func (o options) get(name string) goja.Value {
	if o.object == nil {
		return nil
	}
	if value := o.object.Get(name); value != nil && !goja.IsUndefined(value) {
		return value
	}
	return nil
}

func (o options) text(name string) (string, bool) {
	value := o.get(name)
	if value == nil {
		return "", false
	}
	return value.String(), true
}

// choice returns one of the allowed values, or the fallback.
func (o options) choice(name, fallback string, allowed ...string) string {
	text, ok := o.text(name)
	if !ok {
		return fallback
	}
	if !slices.Contains(allowed, text) {
		o.env.rangeError("Value %s out of range for %s options property %s", text, o.owner, name)
	}
	return text
}

// oneOf is a choice that falls back to the first value.
func (o options) oneOf(name string, allowed ...string) string {
	return o.choice(name, allowed[0], allowed...)
}

func (o options) flag(name string, fallback bool) bool {
	if value := o.get(name); value != nil {
		return value.ToBoolean()
	}
	return fallback
}

func (o options) integer(name string, low, high, fallback int) int {
	value := o.get(name)
	if value == nil {
		return fallback
	}
	n := value.ToFloat()
	if math.IsNaN(n) || n < float64(low) || n > float64(high) {
		o.env.rangeError("%s value is out of range.", name)
	}
	return int(n)
}

// only refuses any value but one for a setting that is both an option and a
// key of the locale's -u- extension.
func (o options) only(l locale, name, key, supported string) {
	value, ok := o.text(name)
	if !ok {
		value, ok = l.keywords[key]
	}
	if ok && value != supported {
		o.env.unsupported("the "+name+" "+value, "only "+supported+" is available")
	}
}
