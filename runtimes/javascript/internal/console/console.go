// Package console is the global console and the module of that name.
//
// Logging strings and numbers runs no JavaScript. Formatting objects, and the
// methods that keep state or draw tables, load theirs on first use.
package console

import (
	_ "embed"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

var (
	//go:embed methods.js
	methodsSource string
	//go:embed table.js
	tableSource string
)

// Builtins are the console and the parts that it loads on demand.
var Builtins = []realm.Builtin{
	{Name: "console", Globals: []string{"console"}, Native: newConsole},
	{Name: "internal/console/methods", Source: methodsSource},
	{Name: "internal/console/table", Source: tableSource},
}

// A console writes to the logs of one call.
type console struct {
	realm   *realm.Realm
	object  *goja.Object
	methods *goja.Object // those written in JavaScript, once one has been called
	indent  string
}

func newConsole(r *realm.Realm) *goja.Object {
	c := &console{realm: r}
	funcs := realm.Funcs{
		"log":    c.logger(runtimes.LevelLog),
		"info":   c.logger(runtimes.LevelInfo),
		"debug":  c.logger(runtimes.LevelDebug),
		"warn":   c.logger(runtimes.LevelWarn),
		"error":  c.logger(runtimes.LevelError),
		"dirxml": c.logger(runtimes.LevelLog),
	}
	for _, name := range []string{
		"assert", "clear", "count", "countReset", "dir", "group", "groupCollapsed", "groupEnd",
		"profile", "profileEnd", "table", "time", "timeEnd", "timeLog", "timeStamp", "trace",
	} {
		funcs[name] = func(call goja.FunctionCall) goja.Value {
			return c.invoke(c.loadMethods(), name, call.Arguments...)
		}
	}
	c.object = r.Object(funcs)
	r.PutLazy(c.object, "Console", func() goja.Value { return r.Require("internal/console/methods").Get("Console") })
	realm.Rethrow(c.object.DefineDataPropertySymbol(goja.SymToStringTag, r.VM.ToValue("console"), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	return c.object
}

func (c *console) logger(level runtimes.Level) func(goja.FunctionCall) goja.Value {
	return func(call goja.FunctionCall) goja.Value {
		text, ok := formatPrimitives(call.Arguments)
		if !ok {
			text = c.invoke(c.realm.Require("internal/format"), "formatList", realm.List(c.realm, call.Arguments)).String()
		}
		if c.indent != "" {
			text = c.indent + strings.ReplaceAll(text, "\n", "\n"+c.indent)
		}
		c.realm.Host.Log(level, text)
		return goja.Undefined()
	}
}

func (c *console) loadMethods() *goja.Object {
	if c.methods == nil {
		vm := c.realm.VM
		setIndent := vm.ToValue(func(call goja.FunctionCall) goja.Value {
			c.indent = call.Argument(0).String()
			return goja.Undefined()
		})
		c.methods = c.invoke(c.realm.Require("internal/console/methods"), "methodsFor", c.object, setIndent).ToObject(vm)
	}
	return c.methods
}

func (c *console) invoke(object *goja.Object, method string, args ...goja.Value) goja.Value {
	return c.realm.Invoke(object.Get(method), object, args...)
}
