package pforge

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/sluice-run/sluice/engine/internal/suggest"
	"github.com/sluice-run/sluice/policies"
)

// reference matches a template. Braces around anything else, as in Docker's
// {{.Names}}, are text.
var reference = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{\{\s*([^\s.{}"]+(?:\.[^\s.{}"]+)*)\s*\}\}`)
})

// wholePath returns the path of a text that is exactly one template.
func wholePath(text string) (string, bool) {
	match := reference().FindStringSubmatch(text)
	if match == nil || match[0] != text {
		return "", false
	}
	return match[1], true
}

// namesIn returns the names with which the templates of some texts start.
func namesIn(texts ...string) (names []string) {
	for _, text := range texts {
		for _, match := range reference().FindAllStringSubmatch(text, -1) {
			name, _, _ := strings.Cut(match[1], ".")
			names = append(names, name)
		}
	}
	return names
}

// lookup follows a dotted path, and is nil where that leads nowhere.
func (o *object) lookup(path string) json.RawMessage {
	parts := strings.Split(path, ".")
	if len(parts) == 1 {
		return o.get(path)
	}
	value := gjson.ParseBytes(o.get(parts[0]))
	for _, part := range parts[1:] {
		if value.Type != gjson.JSON {
			return nil
		}
		var found gjson.Result
		for key, member := range value.ForEach { // a list's keys are its indexes
			if key.String() == part {
				found = member
			}
		}
		value = found
	}
	if !value.Exists() {
		return nil
	}
	return json.RawMessage(value.Raw)
}

// A scope fills in the templates of one call.
type scope struct {
	values *object
	// optional names the parameters that may be absent.
	optional []string
	// inserted counts the bytes filled in, up to most: steps that each repeat
	// the one before would double a value until memory ran out.
	inserted, most int64
}

func newScope(values *object, optional []string, policy policies.Policy) *scope {
	return &scope{values: values, optional: optional, most: policy.Max(policies.LimitInput)}
}

// resolve is nil for an optional parameter that was not given.
func (s *scope) resolve(path string) (json.RawMessage, error) {
	value := s.values.lookup(path)
	if s.inserted += int64(len(value)); s.inserted > s.most {
		return nil, policies.LimitInput.Exceeded(s.most)
	}
	name, _, _ := strings.Cut(path, ".")
	if value == nil && (s.values.get(name) != nil || !slices.Contains(s.optional, name)) {
		err := failure("The template {{%s}} has no value", path)
		if meant, ok := suggest.Nearest(name, s.values.names); ok && s.values.get(name) == nil {
			return nil, err.WithHint("did you mean %q?", meant)
		}
		return nil, err
	}
	return value, nil
}

// text fills in the templates within a text.
func (s *scope) text(template string) (string, error) {
	return s.escaped(template, func(value string) string { return value })
}

func (s *scope) escaped(template string, escape func(string) string) (string, error) {
	var out strings.Builder
	done := 0
	for _, match := range reference().FindAllStringSubmatchIndex(template, -1) {
		value, err := s.resolve(template[match[2]:match[3]])
		if err != nil {
			return "", err
		}
		out.WriteString(template[done:match[0]])
		out.WriteString(escape(textOf(value)))
		done = match[1]
	}
	return out.String() + template[done:], nil
}

// typed returns the value for a text, or nil if its key or list entry is to be dropped.
func (s *scope) typed(template string) (json.RawMessage, error) {
	if path, whole := wholePath(template); whole {
		return s.resolve(path)
	}
	text, err := s.text(template)
	return quote(text), err
}

// drops reports whether a text is an optional parameter that was not given, and nothing else.
func (s *scope) drops(template string) bool {
	path, whole := wholePath(template)
	name, _, _ := strings.Cut(path, ".")
	return whole && s.values.get(name) == nil && slices.Contains(s.optional, name)
}

// value is typed for a template of any depth.
func (s *scope) value(template json.RawMessage) (json.RawMessage, error) {
	return s.fill(nil, gjson.ParseBytes(template))
}

// fill appends a template's value to out, or nothing if it is to be dropped.
func (s *scope) fill(out []byte, template gjson.Result) (_ []byte, err error) {
	if template.Type == gjson.String {
		value, err := s.typed(template.Str)
		return append(out, value...), err
	}
	if template.Type != gjson.JSON {
		return append(out, template.Raw...), nil
	}
	out = append(out, template.Raw[0])
	first := len(out)
	for key, member := range template.ForEach {
		before := len(out)
		if before > first {
			out = append(out, ',')
		}
		if template.IsObject() {
			out = append(append(out, key.Raw...), ':')
		}
		start := len(out)
		if out, err = s.fill(out, member); err != nil {
			return nil, err
		} else if len(out) == start {
			out = out[:before]
		}
	}
	return append(out, template.Raw[len(template.Raw)-1]), nil
}

// holds judges a step's condition. An empty one does.
func (o *object) holds(condition string) bool {
	path := strings.TrimLeft(condition, "!")
	value, reversed := o.lookup(path), (len(condition)-len(path))%2 == 1
	return reversed != (path == "" || typeOf(value) != "null" && string(value) != "false")
}
