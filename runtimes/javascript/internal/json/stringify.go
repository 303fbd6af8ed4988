package json

import (
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/plain"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

const (
	maxGap     = 10
	maxLacking = 8
)

type printer struct {
	output
	r        *realm.Realm
	replacer goja.Value // a function, or nil
	only     []string   // the keys to print, unless nil
	path     []level    // the objects that are open
	objects  plain.Objects
	names    []string       // of the plain objects among them
	lacking  []*goja.Object // prototypes that have no toJSON
}

// A key is a property's name, or else an index that is not yet spelled out.
type key struct {
	name  string
	index int64 // -1 for a name
}

func (k key) String() string {
	if k.index < 0 {
		return k.name
	}
	return strconv.FormatInt(k.index, 10)
}

type level struct {
	object *goja.Object
	key    key // under which its holder has it
}

// Stringify is JSON.stringify(value, null, gap). It reports false where that gives undefined.
func Stringify(r *realm.Realm, value goja.Value, gap string) (string, bool) {
	p := printer{r: r, output: output{gap: gap}}
	return p.print(value)
}

func gapOf(r *realm.Realm, space goja.Value) string {
	if object, ok := space.(*goja.Object); ok {
		space = unbox(r, object)
	}
	if goja.IsNumber(space) {
		return strings.Repeat(" ", int(min(max(space.ToInteger(), 0), maxGap)))
	}
	if text, ok := space.(goja.String); ok {
		return text.Substring(0, min(text.Length(), maxGap)).String()
	}
	return ""
}

func (p *printer) setReplacer(replacer goja.Value) {
	object, ok := replacer.(*goja.Object)
	if _, callable := goja.AssertFunction(replacer); callable {
		p.replacer = replacer
	} else if ok && isArray(object) {
		p.only = []string{}
		for i := range realm.Length(object) {
			item := orUndefined(object.GetIdx(i))
			if boxed, ok := item.(*goja.Object); ok {
				item = unbox(p.r, boxed)
			}
			if (goja.IsString(item) || goja.IsNumber(item)) && !slices.Contains(p.only, item.String()) {
				p.only = append(p.only, item.String())
			}
		}
	}
}

// unbox returns the primitive inside a Number, String, Boolean or BigInt object, or else the object.
func unbox(r *realm.Realm, object *goja.Object) goja.Value {
	switch object.ClassName() {
	case "Number":
		return object.ToNumber()
	case "String":
		return toString(r, object)
	}
	if t := object.ExportType(); t == reflect.TypeFor[bool]() || t == reflect.TypeFor[*big.Int]() {
		return r.VM.ToValue(object.Export())
	}
	return object
}

func (p *printer) print(value goja.Value) (string, bool) {
	p.objects = plain.In(p.r.VM)
	var holder *goja.Object
	if p.replacer != nil {
		holder = p.r.VM.NewObject()
		realm.Put(holder, "", value)
	}
	ok := p.printData(value) || p.value(holder, key{index: -1}, value)
	return unsafe.String(unsafe.SliceData(p.out), len(p.out)), ok // the printer is done with it
}

// replaced applies toJSON and the replacer.
func (p *printer) replaced(holder *goja.Object, k key, value goja.Value) goja.Value {
	object, ok := value.(*goja.Object)
	if !ok && goja.IsBigInt(value) {
		object = value.ToObject(p.r.VM)
	}
	if object != nil && !p.lacksToJSON(object) {
		p.lacking = nil // from here on, the script may run
		if toJSON, ok := goja.AssertFunction(object.Get("toJSON")); ok {
			var err error
			value, err = toJSON(value, p.r.VM.ToValue(k.String()))
			realm.Rethrow(err)
		}
	}
	if p.replacer != nil {
		value = p.r.Invoke(p.replacer, holder, p.r.VM.ToValue(k.String()), value)
	}
	return value
}

// lacksToJSON spares each of many records a search of its prototypes.
func (p *printer) lacksToJSON(object *goja.Object) bool {
	prototype, bare := p.objects.Bare(object, "toJSON")
	if !bare || p.replacer != nil {
		return false
	}
	if prototype == nil || slices.Contains(p.lacking, prototype) {
		return true
	}
	if len(p.lacking) < maxLacking && object.Get("toJSON") == nil {
		p.lacking = append(p.lacking, prototype)
		return true
	}
	return false
}

// value prints one value, unless JSON has no form for it.
func (p *printer) value(holder *goja.Object, k key, value goja.Value) bool {
	value = p.replaced(holder, k, orUndefined(value))
	if object, ok := value.(*goja.Object); ok {
		if p.objects.Is(object) || object.ClassName() == "Array" {
			p.container(object, k)
			return true
		}
		value = unbox(p.r, object)
	}
	switch v := value.(type) {
	case goja.String:
		p.quote(encode(v))
	case *goja.Object:
		if _, callable := goja.AssertFunction(v); callable {
			return false
		}
		p.container(v, k)
	case *goja.Symbol:
		return false
	default:
		switch {
		case goja.IsNumber(v):
			p.number(v)
		case goja.IsUndefined(v):
			return false
		case goja.IsBigInt(v):
			p.r.Throw("TypeError", "", "Do not know how to serialize a BigInt")
		default:
			p.out = append(p.out, v.String()...)
		}
	}
	return true
}

func (p *printer) container(object *goja.Object, k key) {
	for i := range p.path {
		if p.path[i].object == object {
			p.failCycle(p.path[i:], k)
		}
	}
	p.path = append(p.path, level{object, k})
	checkDepth(p.r, len(p.path))

	if !p.objects.Is(object) && isArray(object) {
		opened := p.open('[')
		p.elements(object)
		p.close(opened, ']')
	} else {
		opened := p.open('{')
		p.members(object)
		p.close(opened, '}')
	}
	p.path = p.path[:len(p.path)-1]
}

func (p *printer) elements(array *goja.Object) {
	for i := range realm.Length(array) {
		p.newLine()
		if !p.value(array, key{index: i}, array.GetIdx(i)) {
			p.out = append(p.out, "null"...)
		}
		p.out = append(p.out, ',')
	}
}

func (p *printer) members(object *goja.Object) {
	names := p.only
	if names == nil {
		if p.objects.Is(object) && p.plainMembers(object) {
			return
		}
		names = object.Keys()
		if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(name, "\ufffd") }) {
			p.membersByUnits(object)
			return
		}
	}
	for _, name := range names {
		p.member(object, name, object.Get(name))
	}
}

// plainMembers is members without goja's iterator, where it can be.
func (p *printer) plainMembers(object *goja.Object) bool {
	start := len(p.names)
	var ok bool
	if p.names, ok = p.objects.Names(p.names, object); !ok {
		return false
	}
	var enumerable map[string]bool // made at the first property that is not an ordinary one
	for i, end := start, len(p.names); i < end; i++ {
		name := p.names[i]
		value := p.objects.Value(object, name)
		if value == nil {
			if enumerable == nil {
				enumerable = map[string]bool{}
				for _, key := range object.Keys() {
					enumerable[key] = true
				}
			}
			if !enumerable[name] {
				continue
			}
			value, p.lacking = object.Get(name), nil // it may be a getter
		}
		p.member(object, name, value)
	}
	p.names = p.names[:start]
	return true
}

// membersByUnits is for names that may have lone surrogates, which goja's API loses.
func (p *printer) membersByUnits(object *goja.Object) {
	names := p.r.Invoke(p.r.Intrinsic("Object").Get("keys"), goja.Undefined(), object).ToObject(p.r.VM)
	for i := range realm.Length(names) {
		name := toString(p.r, names.GetIdx(i))
		p.member(object, encode(name), p.r.Invoke(p.r.Intrinsic("Reflect").Get("get"), goja.Undefined(), object, name))
	}
}

func (p *printer) member(object *goja.Object, name string, value goja.Value) {
	start := len(p.out)
	p.name(name)
	if p.value(object, key{name, -1}, value) {
		p.out = append(p.out, ',')
	} else {
		p.out = p.out[:start]
	}
}
