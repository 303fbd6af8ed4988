package language

import (
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/dates"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

func amendDate(r *realm.Realm) {
	forward(r, "Date", "toLocaleString", "toLocaleDateString", "toLocaleTimeString")
	nameZone(r, "toString")
	nameZone(r, "toTimeString")
	override(r, r.Intrinsic("Date"), "parse", func(call goja.FunctionCall) goja.Value {
		return r.VM.ToValue(dates.Parse(call.Argument(0).String(), time.Local))
	})
}

// dateHook reads the text that is on its way to new Date.
func dateHook(r *realm.Realm) *goja.Object {
	return r.Func("date", func(call goja.FunctionCall) goja.Value {
		value := call.Argument(1)
		if !goja.IsString(value) || !call.Argument(0).SameAs(r.Intrinsic("Date")) {
			return value
		}
		return r.VM.ToValue(dates.Parse(value.String(), time.Local))
	})
}

// nameZone makes a method of Date end in the zone's long name, where goja has its abbreviation.
func nameZone(r *realm.Realm, method string) {
	prototype := prototypeOf(r, "Date")
	original, getTime := prototype.Get(method), prototype.Get("getTime")
	realm.PutHidden(prototype, method, r.Func(method, func(call goja.FunctionCall) goja.Value {
		text := r.Invoke(original, call.This)
		start, _, valid := strings.Cut(text.String(), " (")
		if !valid {
			return text
		}
		zone := r.Invoke(r.Require("internal/intl").Get("zoneName"), goja.Undefined(), r.Invoke(getTime, call.This))
		return r.VM.ToValue(start + " (" + zone.String() + ")")
	}))
}
