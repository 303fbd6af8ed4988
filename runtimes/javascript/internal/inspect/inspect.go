// Package inspect shows values as Node's util.inspect and util.format do.
//
// The walk over a value is JavaScript, since it calls back into the script. What
// a script cannot see (an object's true kind, a promise's state) and the work
// done for each character are in Go.
package inspect

import (
	_ "embed"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var (
	//go:embed inspect.js
	source string
	//go:embed shapes.js
	shapesSource string
	//go:embed error.js
	errorSource string
	//go:embed colors.js
	colorsSource string
	//go:embed format.js
	formatSource string
)

// Builtins are "internal/inspect", "internal/format", "internal/reflect" and
// the parts that only some values need.
var Builtins = []realm.Builtin{
	{Name: "internal/inspect", Source: source, Native: textFuncs},
	{Name: "internal/inspect/shapes", Source: shapesSource},
	{Name: "internal/inspect/error", Source: errorSource},
	{Name: "internal/inspect/colors", Source: colorsSource},
	{Name: "internal/format", Source: formatSource},
	{Name: "internal/reflect", Native: reflectFuncs},
}

func textFuncs(r *realm.Realm) *goja.Object {
	return r.Object(realm.Funcs{
		"quote": func(call goja.FunctionCall) goja.Value {
			text, _ := call.Argument(0).ToString().(goja.String)
			return r.VM.ToValue(quote(text))
		},
		"isName": func(call goja.FunctionCall) goja.Value {
			return r.VM.ToValue(isName(call.Argument(0).String()))
		},
		"width": func(call goja.FunctionCall) goja.Value {
			return r.VM.ToValue(displayWidth(call.Argument(0).String()))
		},
		"columns": func(call goja.FunctionCall) goja.Value {
			var g grid
			r.VM.ForOf(call.Argument(0), func(cell goja.Value) bool {
				g.cells = append(g.cells, cell.String())
				return true
			})
			g.hasNote = call.Argument(1).ToBoolean()
			g.alignRight = call.Argument(2).ToBoolean()
			g.room = call.Argument(3).ToFloat()
			g.mostColumns = int(call.Argument(4).ToInteger())
			return realm.List(r, g.rows())
		},
	})
}
