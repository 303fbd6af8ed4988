package plain

import (
	"reflect"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"
)

// Pattern returns what goja compiled for a RegExp, or nil if it is not found where it was.
func Pattern(regExp *goja.Object) *regexp2.Regexp {
	v := reflect.ValueOf(regExp)
	for _, field := range []string{"self", "pattern", "regexp2Wrapper", "rx"} {
		for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
			v = v.Elem()
		}
		if v.Kind() != reflect.Struct {
			return nil
		}
		v = v.FieldByName(field)
	}
	if !v.IsValid() || v.Type() != reflect.TypeFor[*regexp2.Regexp]() {
		return nil
	}
	return (*regexp2.Regexp)(v.UnsafePointer())
}
