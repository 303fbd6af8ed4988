// Package plain is all that reaches behind goja's API: into plain objects, arrays,
// strings, compiled patterns and the interpreter.
//
// That API builds a descriptor for each property that it defines, and an iterator
// for each object that it lists, which is most of the time that a large document
// takes. This package mirrors goja's structs instead. It checks each mirror against
// the goja that it was linked with, and where they differ the API is used.
package plain

import (
	"reflect"
	"slices"
	"sync"
	"unicode/utf8"
	"unsafe"

	"github.com/dop251/goja"
)

// object mirrors goja.Object.
type object struct {
	self struct {
		table unsafe.Pointer
		data  *baseObject
	}
	runtime     *goja.Runtime
	weakMapRefs unsafe.Pointer
}

// baseObject mirrors goja's type of that name.
type baseObject struct {
	class             string
	val               *goja.Object
	prototype         *goja.Object
	extensible        bool
	values            map[string]goja.Value
	propNames         []string
	lastSortedPropLen int
	idxPropCount      int
	symValues         unsafe.Pointer
	privateElements   unsafe.Pointer
}

func mirror(o *goja.Object) *object { return (*object)(unsafe.Pointer(o)) }

// Direct reports whether the mirror fits.
var Direct = sync.OnceValue(func() bool {
	sample := reflect.ValueOf(goja.New().NewObject()).Elem()
	if !alike(sample.Type(), reflect.TypeFor[object]()) || sample.Field(0).Kind() != reflect.Interface {
		return false
	}
	base := sample.Field(0).Elem().Type().Elem()
	values, _ := base.FieldByName("values")
	names, _ := base.FieldByName("propNames")
	return alike(base, reflect.TypeFor[baseObject]()) &&
		values.Type.Kind() == reflect.Map && values.Type.Key().Kind() == reflect.String && values.Type.Elem() == reflect.TypeFor[goja.Value]() &&
		names.Type.Kind() == reflect.Slice && names.Type.Elem().Kind() == reflect.String
})

func alike(theirs, ours reflect.Type) bool {
	if theirs.Kind() != reflect.Struct || theirs.Size() != ours.Size() || theirs.NumField() != ours.NumField() {
		return false
	}
	for i := range ours.NumField() {
		if a, b := theirs.Field(i), ours.Field(i); a.Name != b.Name || a.Offset != b.Offset || a.Type.Size() != b.Type.Size() {
			return false
		}
	}
	return true
}

// IsBoolean reports whether a value is true or false. It may be asked of what Items returns.
func IsBoolean(value goja.Value) bool { return reflect.TypeOf(value).Kind() == reflect.Bool }

// Objects makes and reads the plain objects of one VM.
type Objects struct {
	vm     *goja.Runtime
	sample *object // nil unless the mirror fits
	array  *object // a sample, once one is needed
	names  []string
}

// In returns the Objects of a VM.
func In(vm *goja.Runtime) Objects {
	if !Direct() {
		return Objects{vm: vm}
	}
	return Objects{vm: vm, sample: mirror(vm.NewObject())}
}

// New returns an object with these properties, whose names must be ASCII. Of
// two with one name, the first gives the place and the last the value.
func (o *Objects) New(names []string, values []goja.Value) *goja.Object {
	if o.sample == nil {
		made := o.vm.NewObject()
		for i, name := range names {
			_ = made.DefineDataProperty(name, values[i], goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE) // a new object cannot refuse
		}
		return made
	}
	both := &struct {
		object
		base baseObject
	}{object: *o.sample, base: *o.sample.self.data}
	made, base := (*goja.Object)(unsafe.Pointer(&both.object)), &both.base
	both.self.data, base.val = base, made
	base.values, base.propNames = make(map[string]goja.Value, len(names)), o.room(len(names))
	for i, name := range names {
		if base.values[name] = values[i]; len(base.values) > len(base.propNames) {
			base.propNames = append(base.propNames, name)
		}
	}
	return made
}

// room returns an empty list with space for so many names, cut from a block that several share.
func (o *Objects) room(count int) []string {
	const mostShared = 512
	if count > cap(o.names)-len(o.names) {
		o.names = make([]string, 0, max(count, min(4*cap(o.names), mostShared)))
	}
	start := len(o.names)
	o.names = o.names[:start+count]
	return o.names[start : start : start+count]
}

// Is reports whether an object is known to be plain: no array, function, proxy or box.
func (o *Objects) Is(it *goja.Object) bool {
	return o.sample != nil && mirror(it).self.table == o.sample.self.table && mirror(it).self.data.class == o.sample.self.data.class
}

// Bare reports whether an object, or an array, is known to have no own property
// of that name, and returns its prototype.
func (o *Objects) Bare(it *goja.Object, name string) (prototype *goja.Object, bare bool) {
	// An array's struct begins with a baseObject.
	if o.sample == nil || (!o.Is(it) && mirror(it).self.table != arrayTable()) {
		return nil, false
	}
	base := mirror(it).self.data
	if len(base.propNames) > maxScanned {
		return base.prototype, base.values[name] == nil
	}
	return base.prototype, !slices.Contains(base.propNames, name)
}

// maxScanned is how many names are quicker to compare than one is to hash.
const maxScanned = 16

// Names appends the names of a plain object's own properties, enumerable or not,
// in order. It reports false if one may be an index, or is not ASCII.
func (*Objects) Names(to []string, it *goja.Object) ([]string, bool) {
	names := mirror(it).self.data.propNames
	for _, name := range names {
		// goja keeps any other name as UTF-16, behind a byte order mark.
		if name != "" && (name[0] >= utf8.RuneSelf || (name[0] >= '0' && name[0] <= '9')) {
			return to, false
		}
	}
	return append(to, names...), true
}

// Value returns an own property of a plain object, or nil unless it is an
// enumerable, writable and configurable one that holds its value.
func (*Objects) Value(it *goja.Object, name string) goja.Value {
	switch value := mirror(it).self.data.values[name].(type) {
	case nil:
		return nil
	case *goja.Object, goja.String:
		return value
	default:
		if reflect.TypeOf(value).Kind() == reflect.Pointer { // a descriptor, or a symbol or BigInt, which are rare
			return nil
		}
		return value
	}
}
