package intl

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

type method = func(goja.FunctionCall) goja.Value

// forwarded returns the locale-aware methods of the built-in prototypes.
func (e *env) forwarded() realm.Funcs {
	return realm.Funcs{
		"Number.toLocaleString":    e.numberToLocale("Number", goja.IsNumber),
		"BigInt.toLocaleString":    e.numberToLocale("BigInt", goja.IsBigInt),
		"Date.toLocaleString":      e.dateToLocale("toLocaleString", dateFields|timeFields),
		"Date.toLocaleDateString":  e.dateToLocale("toLocaleDateString", dateFields),
		"Date.toLocaleTimeString":  e.dateToLocale("toLocaleTimeString", timeFields),
		"String.localeCompare":     e.localeCompare(),
		"String.toLocaleLowerCase": e.changeCase("toLocaleLowerCase", cases.Lower),
		"String.toLocaleUpperCase": e.changeCase("toLocaleUpperCase", cases.Upper),
		"Array.toLocaleString":     e.arrayToLocale(),
	}
}

func (e *env) numberToLocale(class string, isOfClass func(goja.Value) bool) method {
	owner := class + ".prototype.toLocaleString"
	return func(call goja.FunctionCall) goja.Value {
		value := call.This
		if boxed, ok := value.(*goja.Object); ok {
			value = e.VM.ToValue(boxed.Export())
		}
		if !isOfClass(value) {
			e.typeError("%s requires that 'this' be a %s", owner, class)
		}
		f := e.numberFormat(e.resolveLocale(call.Argument(0)), e.options(owner, call.Argument(1)))
		return e.VM.ToValue(f.format(toDecimal(value)).String())
	}
}

func (e *env) dateToLocale(name string, fields fieldSet) method {
	owner := "Date.prototype." + name
	return func(call goja.FunctionCall) goja.Value {
		if date, ok := call.This.(*goja.Object); !ok || date.ClassName() != "Date" {
			e.typeError("Method %s called on incompatible receiver %s", owner, call.This)
		}
		ms := call.This.ToNumber()
		if math.IsNaN(ms.ToFloat()) {
			return e.VM.ToValue("Invalid Date")
		}
		f := e.dateTimeFormat(e.resolveLocale(call.Argument(0)), e.options(owner, call.Argument(1)), fields, fields)
		return e.VM.ToValue(f.text(e.timeOf(ms)))
	}
}

func (e *env) thisString(call goja.FunctionCall, name string) string {
	if goja.IsUndefined(call.This) || goja.IsNull(call.This) {
		e.typeError("String.prototype.%s called on null or undefined", name)
	}
	return call.This.String()
}

func (e *env) localeCompare() method {
	var usual *collator
	return func(call goja.FunctionCall) goja.Value {
		a, b := e.thisString(call, "localeCompare"), call.Argument(0).String()
		c, plain := usual, len(call.Arguments) <= 1
		if c == nil || !plain {
			c = e.collator(e.resolveLocale(call.Argument(1)), e.options("Intl.Collator", call.Argument(2)))
		}
		if plain {
			usual = c
		}
		return e.VM.ToValue(c.compare(a, b))
	}
}

func (e *env) changeCase(name string, caser func(language.Tag, ...cases.Option) cases.Caser) method {
	return func(call goja.FunctionCall) goja.Value {
		text, rules := e.thisString(call, name), language.Und
		if requested := e.canonicalLocales(call.Argument(0)); len(requested) > 0 {
			// Only these languages have case rules of their own.
			if primary, _, _ := strings.Cut(requested[0], "-"); slices.Contains([]string{"az", "el", "lt", "tr"}, primary) {
				rules = language.Make(primary)
			}
		}
		return e.VM.ToValue(caser(rules).String(text))
	}
}

func (e *env) arrayToLocale() method {
	var open []*goja.Object // an array that holds itself is empty there
	return func(call goja.FunctionCall) goja.Value {
		array := call.This.ToObject(e.VM)
		if slices.Contains(open, array) {
			return e.VM.ToValue("")
		}
		open = append(open, array)
		defer func() { open = open[:len(open)-1] }()

		var out strings.Builder
		for i := range realm.Length(array) {
			if i > 0 {
				out.WriteByte(',')
			}
			item := array.Get(strconv.FormatInt(i, 10))
			if item == nil || goja.IsUndefined(item) || goja.IsNull(item) {
				continue
			}
			toLocaleString := item.ToObject(e.VM).Get("toLocaleString")
			out.WriteString(e.Invoke(toLocaleString, item, call.Argument(0), call.Argument(1)).String())
		}
		return e.VM.ToValue(out.String())
	}
}
