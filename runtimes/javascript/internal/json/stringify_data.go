package json

import (
	"runtime"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/plain"
)

const (
	// dataDepth is as deep as mere data goes. What is deeper may be a cycle.
	dataDepth = 64
	// longArray is how many elements take long enough to print that a second core should take half.
	longArray = 2000
)

// A dataPrinter prints mere data: plain objects and arrays without toJSON, getters
// or holes, and the primitives in them. No script can run meanwhile, so it has little
// to ask of each value, and can share the work. It gives up at anything else.
type dataPrinter struct {
	output
	objects    plain.Objects
	prototypes [2]*goja.Object // of objects and of arrays, which have no toJSON
	deepest    int
	names      []string // of the objects that are open
	alone      bool     // it is sharing an array already
}

// printData reports false, with nothing printed, unless a value is mere data.
func (p *printer) printData(value goja.Value) bool {
	if _, ok := value.(*goja.Object); !ok || p.replacer != nil || p.only != nil || !p.objects.Direct() {
		return false
	}
	d := dataPrinter{output: p.output, objects: p.objects, deepest: min(dataDepth, nestingLimit(p.r))}
	d.prototypes = [2]*goja.Object{p.r.VM.NewObject().Prototype(), p.r.VM.NewArray().Prototype()}
	if d.prototypes[1].Prototype() != d.prototypes[0] || d.prototypes[1].Get("toJSON") != nil || !d.value(value) {
		return false
	}
	p.output = d.output
	return true
}

func (d *dataPrinter) value(value goja.Value) bool {
	switch v := value.(type) {
	case goja.String:
		text := plain.Text(v)
		d.quote(text)
		return !strings.Contains(text, "\ufffd") // which may have been a lone surrogate
	case *goja.Object:
		prototype, bare := d.objects.Bare(v, "toJSON")
		if !bare || d.depth == d.deepest || !slices.Contains(d.prototypes[:], prototype) {
			return false
		}
		if d.objects.Is(v) {
			return d.members(v)
		}
		items, ok := plain.Items(v)
		opened := d.open('[')
		ok = ok && d.elements(items)
		d.close(opened, ']')
		return ok
	case nil:
		return false
	}
	switch {
	case goja.IsNumber(value):
		d.number(value)
	case goja.IsNull(value) || plain.IsBoolean(value):
		d.out = append(d.out, value.String()...)
	default:
		return false
	}
	return true
}

func (d *dataPrinter) members(object *goja.Object) (ok bool) {
	start := len(d.names)
	if d.names, ok = d.objects.Names(d.names, object); !ok {
		return false
	}
	opened := d.open('{')
	for _, name := range d.names[start:] {
		if value := d.objects.Value(object, name); !goja.IsUndefined(value) {
			if d.name(name); !d.value(value) {
				return false
			}
			d.out = append(d.out, ',')
		}
	}
	d.close(opened, '}')
	d.names = d.names[:start]
	return true
}

func (d *dataPrinter) elements(items []goja.Value) bool {
	if len(items) >= longArray && !d.alone && runtime.GOMAXPROCS(0) > 1 {
		return d.halves(items[:len(items)/2], items[len(items)/2:])
	}
	for _, item := range items {
		if d.newLine(); !d.value(item) {
			return false
		}
		d.out = append(d.out, ',')
	}
	return true
}

func (d *dataPrinter) halves(first, second []goja.Value) bool {
	d.alone = true
	other, done := *d, make(chan bool)
	other.out, other.names = nil, nil
	go func() { done <- other.elements(second) }()
	ok := d.elements(first)
	ok = <-done && ok
	d.out, d.alone = append(d.out, other.out...), false
	return ok
}
