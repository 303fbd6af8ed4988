package vars

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// maxReference bounds the search for a closing brace, and so the depth of defaults.
const maxReference = 4 << 10

// A Lookup finds the value of a path.
type Lookup func(Path) Value

// A Reference is one ${…}.
type Reference struct {
	// Source is all of it as written, and Name the path alone.
	Source, Name string
	Path         Path
	// Operator is ":-" or "|default:" if there is a Default.
	Operator, Default string
}

// ReferenceAt reads the reference with which a text starts, if it does.
func ReferenceAt(text string) (Reference, bool) {
	rest, ok := strings.CutPrefix(text[:min(len(text), maxReference)], "${")
	if !ok {
		return Reference{}, false
	}
	ref := Reference{Name: rest[:PathLength(rest)]}
	if ref.Path, ok = ParsePath(ref.Name); !ok {
		return Reference{}, false
	}
	rest = rest[len(ref.Name):]
	for _, operator := range []string{":-", "|default:"} {
		if strings.HasPrefix(rest, operator) {
			ref.Operator = operator
		}
	}
	if rest = rest[len(ref.Operator):]; ref.Operator == "" && !strings.HasPrefix(rest, "}") {
		return Reference{}, false
	}
	depth := 0
	for i := range len(rest) {
		switch rest[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth < 0 {
				ref.Default, ref.Source = rest[:i], text[:len("${")+len(ref.Name)+len(ref.Operator)+i+1]
				return ref, true
			}
		}
	}
	return Reference{}, false
}

// Value returns the reference's value, or else its default.
func (r Reference) Value(lookup Lookup) (Value, error) {
	value := lookup(r.Path)
	switch {
	case value.Type == gjson.Null && r.Operator != "":
		text, err := Expand(r.Default, lookup)
		return Of(text), err
	case !value.Exists():
		return value, fmt.Errorf("%s has no value; set it, or give a default as in ${%s|default:text}", r.Source, r.Name)
	}
	return value, nil
}

// Replace returns a text with each reference replaced, in one pass. One that
// replace declines stays, and is searched for references inside it.
func Replace(text string, replace func(Reference) (string, bool)) string {
	var out strings.Builder
	for {
		start := strings.Index(text, "${")
		if start < 0 {
			return out.String() + text
		}
		out.WriteString(text[:start])
		taken, replacement := len("${"), "${"
		if ref, ok := ReferenceAt(text[start:]); ok {
			if other, ok := replace(ref); ok {
				taken, replacement = len(ref.Source), other
			}
		}
		out.WriteString(replacement)
		text = text[start+taken:]
	}
}

// Expand puts the values into a text that no shell will read.
func Expand(text string, lookup Lookup) (string, error) {
	var failure error
	text = Replace(text, func(ref Reference) (string, bool) {
		value, err := ref.Value(lookup)
		if failure == nil {
			failure = err
		}
		return Text(value), true
	})
	return text, failure
}
