// Package vars holds Prodigy's values, and the ${…} references to them.
package vars

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// A Value is JSON as it was written, so that keys keep their order and numbers
// their digits. The zero Value is a missing one.
type Value = gjson.Result

// Encode returns compact JSON for data that is known to have a JSON form.
func Encode(data any) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(data); err != nil {
		panic(err)
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}

// Of returns data as a value.
func Of(data any) Value { return gjson.ParseBytes(Encode(data)) }

// Parse reads JSON from outside.
func Parse(text string) (Value, error) {
	var compact bytes.Buffer
	if err := json.Compact(&compact, []byte(text)); err != nil {
		return Value{}, err
	}
	return gjson.Parse(compact.String()), nil
}

// Text returns a value as a reference shows it.
func Text(value Value) string {
	if value.Type == gjson.String {
		return value.Str
	}
	return value.Raw
}

// Number reads a number, also from a text.
func Number(value Value) (float64, bool) {
	if value.Type != gjson.String {
		return value.Num, value.Type == gjson.Number
	}
	text := strings.TrimSpace(value.Str)
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && strings.Trim(text, "0123456789+-.eE") == ""
}

// A Path is a name, and the fields and indexes below it.
type Path []string

// ParsePath reads a text such as "item.tags[0]".
func ParsePath(text string) (Path, bool) {
	if text == "" || PathLength(text) != len(text) {
		return nil, false
	}
	return strings.FieldsFunc(text, func(r rune) bool { return r == '.' || r == '[' || r == ']' }), true
}

// PathLength returns how many bytes at the start of a text are a path.
func PathLength(text string) int {
	if first, _ := utf8.DecodeRuneInString(text); first != '_' && !unicode.IsLetter(first) {
		return 0 // the parser of expressions asks at every symbol
	}
	return len(pathPattern().FindString(text))
}

var pathPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\pL_][\pL\pN_-]*(\.[\pL\pN_-]+|\[[0-9]+\])*`)
})

// In returns what the path leads to from a value.
func (p Path) In(value Value) Value {
	for _, name := range p {
		var found Value
		if value.IsObject() || value.IsArray() {
			// ForEach gives a list's indexes as keys, and unlike Get it has no syntax to escape.
			value.ForEach(func(key, child Value) bool {
				if key.String() == name {
					found = child
				}
				return !found.Exists()
			})
		}
		value = found
	}
	return value
}
