package pforge

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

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
	value := o.get(parts[0])
	for _, part := range parts[1:] {
		if members, ok := objectOf(value); ok {
			value = members.get(part)
			continue
		}
		items := itemsOf(value)
		i, err := strconv.ParseUint(part, 10, 31)
		if err != nil || int(i) >= len(items) {
			return nil
		}
		value = items[i]
	}
	return value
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
		return nil, failure("The template {{%s}} has no value", path)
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
	switch typeOf(template) {
	case "string":
		return s.typed(textOf(template))
	case "array":
		filled := []json.RawMessage{}
		for _, item := range itemsOf(template) {
			if value, err := s.value(item); err != nil {
				return nil, err
			} else if value != nil {
				filled = append(filled, value)
			}
		}
		return json.Marshal(filled)
	case "object":
		members, _ := objectOf(template)
		var filled object
		for _, name := range members.names {
			if value, err := s.value(members.get(name)); err != nil {
				return nil, err
			} else if value != nil {
				filled.set(name, value)
			}
		}
		return filled.json(), nil
	}
	return template, nil
}

// holds judges a step's condition. An empty one does.
func (o *object) holds(condition string) bool {
	if path, reversed := strings.CutPrefix(condition, "!"); reversed {
		return !o.holds(path)
	}
	value := o.lookup(condition)
	return condition == "" || typeOf(value) != "null" && string(value) != "false"
}
