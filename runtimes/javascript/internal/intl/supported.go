package intl

import (
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// supportedValues is Intl.supportedValuesOf. It lists what works here, which
// for calendars, collations and numbering systems is less than in Node.
func (e *env) supportedValues(call goja.FunctionCall) goja.Value {
	var values []string
	switch key := call.Argument(0).String(); key {
	case "calendar":
		values = []string{"gregory"}
	case "collation":
	case "currency":
		values = slices.Collect(maps.Keys(e.data.English().DisplayNames().Long["currency"]))
	case "numberingSystem":
		values = []string{"latn"}
	case "timeZone":
		values = e.data.Zones()
	case "unit":
		for name := range e.data.English().Units("long") {
			if name != "per" && !strings.Contains(name, "-per-") {
				values = append(values, name)
			}
		}
	default:
		e.rangeError("Invalid key : %s", key)
	}
	slices.Sort(values)
	return realm.List(e.Realm, values)
}
