package pforge

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"regexp/syntax"
	"slices"
	"unicode/utf8"

	"github.com/sluice-run/sluice/engine/internal/document"
)

// A param is a declared parameter of a tool.
type param struct {
	Name     string `json:"name"`
	Required bool   `json:"required,omitempty"`
	rules
	description string
}

// rules are what a parameter asks of its value, under the names of JSON Schema.
type rules struct {
	Type      string            `json:"type,omitempty"`
	Default   json.RawMessage   `json:"default,omitempty"`
	Enum      []json.RawMessage `json:"enum,omitempty"`
	Minimum   json.RawMessage   `json:"minimum,omitempty"`
	Maximum   json.RawMessage   `json:"maximum,omitempty"`
	MinLength *int              `json:"minLength,omitempty"`
	MaxLength *int              `json:"maxLength,omitempty"`
	// Pattern is compiled for each use: its program can be thousands of times its size.
	Pattern string `json:"pattern,omitempty"`
}

func (r *reader) param(name, node *document.Node) param {
	p := param{Name: name.Text}
	types := []string{"string", "integer", "float", "number", "boolean", "array", "object"}
	typed := node
	if node.Is(document.Mapping) {
		f := r.doc.Fields(node, "parameter")
		f.Name, typed = p.Name, f.Value("type")
		f.Require("type")
		r.rules(f, &p)
	} else {
		p.Required = true
	}
	switch {
	case typed == nil:
	case typed.Text == "float":
		p.Type = "number"
	case slices.Contains(types, typed.Text):
		p.Type = typed.Text
	default:
		r.doc.Errorf(typed, "parameter %q: unknown type %.80s", p.Name, typed.JSON()).Offer(typed.Text, types)
	}
	if p.Type == "" {
		return p
	}
	if p.Default != nil {
		if fault := p.fault(p.Default); fault != "" {
			r.doc.Warnf(node.Get("default"), "parameter %q: a call without it will fail, since its default %s", p.Name, fault)
		}
	}
	if (p.Minimum != nil || p.Maximum != nil) && p.Type != "integer" && p.Type != "number" ||
		(p.MinLength != nil || p.MaxLength != nil) && p.Type != "string" && p.Type != "array" || p.Pattern != "" && p.Type != "string" {
		r.doc.Warnf(name, "parameter %q: some of its validation has no effect on the type %s", p.Name, typed.Text).
			Hint("min and max are for numbers, min_length and max_length for strings and arrays, and pattern for strings")
	}
	return p
}

func (r *reader) rules(f document.Fields, p *param) {
	f.WarnUnknown("type", "required", "default", "description", "validation", "minimum", "maximum", "enum")
	p.Required, p.description = f.Bool("required"), f.Text("description")
	if value := f.Get("default"); value != nil && !value.Is(document.Null) {
		p.Default = value.JSON()
	}
	for _, choice := range f.List("enum").Items() {
		p.Enum = append(p.Enum, choice.JSON())
	}
	v := r.doc.Fields(f.Value("validation"), "validation of")
	v.Name = p.Name
	v.WarnUnknown("min", "max", "min_length", "max_length", "pattern")
	p.Minimum = tighter(bound(f, "minimum"), bound(v, "min"), +1)
	p.Maximum = tighter(bound(f, "maximum"), bound(v, "max"), -1)
	if v.Value("min_length") != nil {
		p.MinLength = new(v.Count("min_length"))
	}
	if v.Value("max_length") != nil {
		p.MaxLength = new(v.Count("max_length"))
	}
	p.Pattern = v.Text("pattern")
	if parsed, err := syntax.Parse(p.Pattern, syntax.Perl); err != nil {
		v.Errorf(v.Get("pattern"), "%v", err).Hint("patterns have RE2's syntax")
	} else if p.Pattern != "" && !r.doc.Spend(v.Get("pattern"), spelledOut(parsed)*(1+len(p.Default)>>10), 0) {
		p.Pattern = "" // so that the default is not matched against it
	}
}

// spelledOut returns the size of a pattern with each repeat written out, as it is when compiled.
func spelledOut(pattern *syntax.Regexp) int {
	size := 1
	for _, part := range pattern.Sub {
		size += spelledOut(part)
	}
	return size * max(pattern.Min, pattern.Max, 1)
}

func bound(f document.Fields, key string) json.RawMessage {
	value := f.Value(key)
	if value == nil {
		return nil
	}
	if numberOf(value.JSON()) == nil {
		f.Errorf(value, "%s must be a number", key)
		return nil
	}
	return value.JSON()
}

// tighter returns the greater of two bounds for the sign +1, and the lesser for -1.
func tighter(a, b json.RawMessage, sign int) json.RawMessage {
	if a == nil || b != nil && numberOf(b).Cmp(numberOf(a)) == sign {
		return b
	}
	return a
}

// fault says what is wrong with a value, if anything, as the end of a sentence.
func (r *rules) fault(value json.RawMessage) string {
	given := typeOf(value)
	var wanted string
	switch {
	case given == "number" && (r.Type == "number" || r.Type == "integer"):
		wanted = r.wantedOfNumber(value)
	case given != r.Type:
		wanted = "be of type " + r.Type
	case given == "array":
		wanted = r.wantedOfLength(len(itemsOf(value)))
	case given == "string":
		text := textOf(value)
		wanted = r.wantedOfLength(utf8.RuneCountInString(text))
		if matches, _ := regexp.MatchString(r.Pattern, text); !matches { // its syntax was checked when it was read
			wanted = "match " + r.Pattern
		}
	}
	if len(r.Enum) > 0 && !isAmong(value, r.Enum) {
		choices, _ := encode(r.Enum) // they were JSON when they were read
		wanted = cmp.Or(wanted, "be one of "+choices)
	}
	if wanted == "" {
		return ""
	}
	return fmt.Sprintf("must %s, not %.80s", wanted, plain(value))
}

func (r *rules) wantedOfNumber(value json.RawMessage) string {
	switch number := numberOf(value); {
	case number == nil:
		return "have fewer digits, or a smaller exponent"
	case r.Type == "integer" && !number.IsInt():
		return "be of type integer"
	case r.Minimum != nil && number.Cmp(numberOf(r.Minimum)) < 0:
		return "be at least " + string(r.Minimum)
	case r.Maximum != nil && number.Cmp(numberOf(r.Maximum)) > 0:
		return "be at most " + string(r.Maximum)
	}
	return ""
}

func (r *rules) wantedOfLength(length int) string {
	switch {
	case r.MinLength != nil && length < *r.MinLength:
		return fmt.Sprintf("have a length of at least %d", *r.MinLength)
	case r.MaxLength != nil && length > *r.MaxLength:
		return fmt.Sprintf("have a length of at most %d", *r.MaxLength)
	}
	return ""
}

// isAmong compares values as JSON Schema does, whatever their spelling.
func isAmong(value json.RawMessage, choices []json.RawMessage) bool {
	wanted := canonical(value)
	return slices.ContainsFunc(choices, func(choice json.RawMessage) bool { return reflect.DeepEqual(canonical(choice), wanted) })
}

// canonical decodes a value, with each number as a fraction in its lowest terms.
func canonical(value json.RawMessage) (decoded any) {
	decoder := json.NewDecoder(bytes.NewReader(value))
	decoder.UseNumber()
	_ = decoder.Decode(&decoded) // it was JSON when it was read
	return reduce(decoded)
}

func reduce(value any) any {
	switch value := value.(type) {
	case json.Number:
		if number := numberOf(json.RawMessage(value)); number != nil {
			return json.Number(number.String())
		}
	case []any:
		for i, item := range value {
			value[i] = reduce(item)
		}
	case map[string]any:
		for name, member := range value {
			value[name] = reduce(member)
		}
	}
	return value
}
