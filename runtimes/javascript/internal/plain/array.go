package plain

import (
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/dop251/goja"
)

// arrayObject and valueProperty mirror goja's types of those names.
type arrayObject struct {
	baseObject
	values         []goja.Value
	length         uint32
	objCount       int
	propValueCount int
	lengthProp     valueProperty
}

type valueProperty struct {
	value                                        goja.Value
	writable, configurable, enumerable, accessor bool
	getterFunc, setterFunc                       *goja.Object
}

// arrayTable returns the method table of arrays, or nil unless their mirror fits.
var arrayTable = sync.OnceValue(func() unsafe.Pointer {
	if !Direct() {
		return nil
	}
	sample := goja.New().NewArray()
	theirs := reflect.ValueOf(sample).Elem().Field(0).Elem().Type().Elem()
	length, _ := theirs.FieldByName("lengthProp")
	if !alike(theirs, reflect.TypeFor[arrayObject]()) || !alike(length.Type, reflect.TypeFor[valueProperty]()) {
		return nil
	}
	if array := arrayOf(mirror(sample)); len(array.baseObject.values) != 1 || *target(new(array.baseObject.values["length"])) != &array.lengthProp {
		return nil
	}
	return mirror(sample).self.table
})

func arrayOf(o *object) *arrayObject { return (*arrayObject)(unsafe.Pointer(o.self.data)) }

// target returns the word of an interface that points to its value.
func target(property *goja.Value) **valueProperty {
	return &(*[2]*valueProperty)(unsafe.Pointer(property))[1]
}

// Direct reports that neither New nor NewArray calls into the VM.
func (o *Objects) Direct() bool { return o.sample != nil && arrayTable() != nil }

// Fork returns Objects for another goroutine. They must be Direct.
func (o *Objects) Fork() Objects {
	return Objects{vm: o.vm, sample: o.sample, array: mirror(o.vm.NewArray())}
}

// Items returns the items of an ordinary array, which the caller must not change
// or keep. A hole is nil, and a property with a getter is no value of the language.
func Items(value goja.Value) (items []goja.Value, ok bool) {
	it, ok := value.(*goja.Object)
	if !ok || arrayTable() == nil || mirror(it).self.table != arrayTable() {
		return nil, false
	}
	array := arrayOf(mirror(it))
	return array.values, len(array.values) == int(array.length)
}

// NewArray returns an array of the items.
func (o *Objects) NewArray(items []goja.Value) *goja.Object {
	if !o.Direct() {
		boxed := make([]any, len(items))
		for i, item := range items {
			boxed[i] = item
		}
		return o.vm.NewArray(boxed...)
	}
	if o.array == nil {
		o.array = mirror(o.vm.NewArray())
	}
	both := &struct {
		object
		array arrayObject
	}{object: *o.array, array: *arrayOf(o.array)}
	made, array := (*goja.Object)(unsafe.Pointer(&both.object)), &both.array
	both.self.data, array.val = &array.baseObject, made
	length := array.baseObject.values["length"]
	*target(&length) = &array.lengthProp
	array.baseObject.values, array.propNames = map[string]goja.Value{"length": length}, append(o.room(1), "length")
	array.values, array.length, array.objCount = slices.Clone(items), uint32(len(items)), len(items)
	return made
}

// Splice puts items in the place of count others at start, and returns those.
// Taking from the front moves nothing. It changes nothing, and reports false, for
// an array that is sealed, has getters or has holes there. Other holes move like
// items, which is right as long as nobody has given Array.prototype an element.
func Splice(value goja.Value, start, count int, items []goja.Value) (removed []goja.Value, ok bool) {
	const short = 16 // so few items are cheaper to move than their room is to give up
	if all, ok := Items(value); !ok || start < 0 || count < 0 || count > len(all)-start {
		return nil, false
	}
	array := arrayOf(mirror(value.(*goja.Object)))
	if !array.extensible || !array.lengthProp.writable || array.propValueCount != 0 {
		return nil, false
	}
	if removed = slices.Clone(array.values[start : start+count]); slices.Contains(removed, nil) {
		return nil, false
	}
	if start == 0 && len(items) == 0 && len(array.values) > short {
		clear(array.values[:count])
		array.values = array.values[count:]
	} else {
		array.values = slices.Replace(array.values, start, start+count, items...)
	}
	array.length = uint32(len(array.values))
	array.objCount += len(items) - count
	return removed, true
}
