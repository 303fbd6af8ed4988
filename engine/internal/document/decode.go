package document

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Decode fills a Go value from a JSON document, as encoding/json does. It first
// holds the document against the value's type, since only the document knows places.
func (d *Document) Decode(into any) {
	if d.Root != nil {
		d.fit(d.Root, reflect.TypeOf(into), "")
	}
	if !d.Valid() {
		return
	}
	var err error
	if own, ok := into.(json.Unmarshaler); ok {
		err = own.UnmarshalJSON([]byte(d.Text)) // which spares two passes over a text known to be JSON
	} else {
		err = json.Unmarshal([]byte(d.Text), into)
	}
	if err != nil {
		d.Errorf(nil, "%v", err)
	}
}

func (d *Document) fit(node *Node, t reflect.Type, name string) {
	expect := func(fits bool, wanted string) bool {
		if !fits {
			d.Fields(nil, "").mistyped(cmp.Or(name, "the whole file"), node, wanted)
		}
		return fits
	}
	switch t.Kind() {
	case reflect.Pointer:
		d.fit(node, t.Elem(), name)
	case reflect.String:
		expect(node.Kind == String, "a string")
	case reflect.Bool:
		expect(node.Kind == Bool, "true or false")
	case reflect.Float64:
		expect(node.Kind == Number, "a number")
	case reflect.Int:
		_, err := strconv.Atoi(node.Text)
		expect(node.Kind == Number && err == nil, "a whole number")
	case reflect.Slice:
		expect(node.Kind == List, "a list")
		for _, item := range node.Items() {
			d.fit(item, t.Elem(), "each entry of "+cmp.Or(name, "the list"))
		}
	case reflect.Map:
		expect(node.Kind == Mapping, "an object")
		for key, value := range node.Pairs() {
			d.fit(value, t.Elem(), strconv.Quote(key.Text))
		}
	case reflect.Struct:
		if expect(node.Kind == Mapping, "an object") {
			d.fitFields(node, t)
		}
	default: // encoding/json will judge it
	}
}

// fitFields warns of unknown keys. A struct that keeps them, in Extra, is warned only of likely slips.
func (d *Document) fitFields(node *Node, t reflect.Type) {
	var names []string
	var types []reflect.Type
	for field := range t.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "-" {
			names, types = append(names, cmp.Or(name, field.Name)), append(types, field.Type)
		}
	}
	if _, open := t.FieldByName("Extra"); open {
		d.Fields(node, "").WarnMisspelt(names...)
	} else {
		d.Fields(node, "").WarnUnknown(names...)
	}
	for key, value := range node.Pairs() {
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, key.Text) })
		if i >= 0 && value.Kind != Null {
			d.fit(value, types[i], key.Text)
		}
	}
}
