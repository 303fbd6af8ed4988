package input

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// JSON decodes a file. With strict, a key that into has no field for is an error.
func (r *Reader) JSON(path string, policy policies.Policy, into any, strict bool) error {
	text, err := r.text(path, policy)
	if err != nil {
		return err
	}
	if err = json.Unmarshal([]byte(text), into); err == nil && strict {
		decoder := json.NewDecoder(strings.NewReader(text)) // it tells no places, but sees a misspelt key
		decoder.DisallowUnknownFields()
		err = decoder.Decode(into)
	}
	return placeJSON(path, text, err)
}

// placeJSON returns an error from decoding text as a problem at its place in the file.
func placeJSON(path, text string, err error) error {
	if err == nil {
		return nil
	}
	failure := &sandbox.Error{Kind: sandbox.KindSyntax, File: path, Message: err.Error()}
	var offset int64
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset, failure.Message = syntax.Offset, "not valid JSON: "+syntax.Error()
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mismatch.Offset
		failure.Message = fmt.Sprintf("%s must be %s, not %s", cmp.Or(mismatch.Field, "this value"), jsonType(mismatch.Type), mismatch.Value)
	}
	if offset > 0 && offset <= int64(len(text)) {
		before := text[:offset-1]
		start := strings.LastIndexByte(before, '\n') + 1
		failure.Line, failure.Column = strings.Count(before, "\n")+1, utf8.RuneCountInString(before[start:])+1
		failure.Excerpt, _, _ = strings.Cut(text[start:], "\n")
	}
	return failure
}

func jsonType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	default:
		return "a number"
	}
}
