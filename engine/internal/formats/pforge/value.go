package pforge

import (
	"bytes"
	"encoding/json"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// Values stay JSON text from end to end, which keeps the order of their keys
// and every digit of their numbers.

// An object is a JSON object, taken apart one level deep. A nil one is empty.
type object struct {
	names  []string
	values map[string]json.RawMessage
}

// objectOf takes valid JSON. As for a lambda, the last of a repeated key wins.
func objectOf(value json.RawMessage) (*object, bool) {
	parsed, o := gjson.ParseBytes(value), &object{}
	if !parsed.IsObject() {
		return o, false
	}
	for name, member := range parsed.ForEach {
		o.set(name.Str, json.RawMessage(member.Raw))
	}
	return o, true
}

func (o *object) get(name string) json.RawMessage {
	if o == nil {
		return nil
	}
	return o.values[name]
}

func (o *object) set(name string, value json.RawMessage) {
	if o.values == nil {
		o.values = map[string]json.RawMessage{}
	}
	if o.values[name] == nil {
		o.names = append(o.names, name)
	}
	o.values[name] = value
}

func (o *object) remove(name string) {
	delete(o.values, name)
	o.names = slices.DeleteFunc(o.names, func(other string) bool { return other == name })
}

func (o *object) json() json.RawMessage {
	out := []byte{'{'}
	for i, name := range o.names {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(append(out, quote(name)...), ':'), o.values[name]...)
	}
	return append(out, '}')
}

func (o *object) MarshalJSON() ([]byte, error) { return o.json(), nil }

func (o *object) UnmarshalJSON(data []byte) error {
	parsed, _ := objectOf(data)
	*o = *parsed
	return nil
}

// itemsOf returns the items of a list, and nil for any other value.
func itemsOf(value json.RawMessage) (items []json.RawMessage) {
	if parsed := gjson.ParseBytes(value); parsed.IsArray() {
		for _, item := range parsed.ForEach {
			items = append(items, json.RawMessage(item.Raw))
		}
	}
	return items
}

// typeOf returns a value's type as JSON Schema names it. The value starts with no space.
func typeOf(value json.RawMessage) string {
	if len(value) == 0 {
		return "null"
	}
	switch value[0] {
	case '"':
		return "string"
	case '[':
		return "array"
	case '{':
		return "object"
	case 't', 'f':
		return "boolean"
	case 'n':
		return "null"
	}
	return "number"
}

// numberOf is nil for what is no number, or has digits or an exponent past all use.
func numberOf(value json.RawMessage) *big.Rat {
	const mostDigits = 400 // a float64 has room for 308
	_, exponent, _ := bytes.Cut(bytes.ToLower(value), []byte("e"))
	if power, _ := strconv.Atoi(string(exponent)); len(value) > mostDigits || power > mostDigits || power < -mostDigits {
		return nil
	}
	number, _ := new(big.Rat).SetString(string(value))
	return number
}

// valueOf reads an output as JSON, or else as a string.
func valueOf(output string) json.RawMessage {
	var compact bytes.Buffer
	if json.Compact(&compact, []byte(output)) != nil {
		return quote(output)
	}
	return compact.Bytes()
}

// textOf returns a string as it is, and anything else as compact JSON.
func textOf(value json.RawMessage) string {
	if typeOf(value) == "string" {
		return gjson.ParseBytes(value).Str
	}
	return plain(value)
}

func quote(text string) json.RawMessage {
	quoted, _ := json.Marshal(text) // a string always can be
	return quoted
}

// unescaper passes over an escaped backslash, so as not to take it for the start of an escape.
var unescaper = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(`\\`, `\\`, `\u003c`, "<", `\u003e`, ">", `\u0026`, "&")
})

// plain undoes the escapes for HTML that encoding/json adds to all that passes through it.
func plain(value json.RawMessage) string { return unescaper().Replace(string(value)) }

func encode(value any) (string, error) {
	data, err := json.Marshal(value)
	return plain(data), err
}
