package pforge

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/engine/internal/suggest"
)

func (t *tool) param(name string) *param {
	if i := slices.IndexFunc(t.Params, func(p param) bool { return p.Name == name }); i >= 0 {
		return &t.Params[i]
	}
	return nil
}

// optional names the parameters that a checked call may lack.
func (t *tool) optional() (names []string) {
	for _, p := range t.Params {
		if !p.Required && p.Default == nil {
			names = append(names, p.Name)
		}
	}
	return names
}

// argumentsOf types the texts of a command line. The declared ones come first.
func (t *tool) argumentsOf(vars map[string]string) json.RawMessage {
	var arguments object
	for _, p := range t.Params {
		if text, given := vars[p.Name]; given && p.Type == "string" {
			arguments.set(p.Name, quote(text))
		} else if given {
			arguments.set(p.Name, valueOf(text))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		value := valueOf(vars[name])
		if typeOf(value) != "array" && typeOf(value) != "object" {
			value = quote(vars[name])
		}
		if arguments.get(name) == nil {
			arguments.set(name, value)
		}
	}
	return arguments.json()
}

// warnOfSlips warns of a variable that passes through unchecked, where a parameter that was not given has much the same name.
func (t *tool) warnOfSlips(doc *document.Document) {
	var absent []string
	for _, p := range t.Params {
		if _, given := doc.Vars[p.Name]; !given {
			absent = append(absent, p.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(doc.Vars)) {
		if meant, ok := suggest.Nearest(name, absent); ok && t.param(name) == nil {
			doc.Warnf(t.node, "tool %q has no parameter %q", t.Name, name).Hint("did you mean %q?", meant)
		}
	}
}

// accept fills in the defaults of a call's arguments and checks them. Its error names every bad one.
func (t *tool) accept(given json.RawMessage) (*object, error) {
	arguments := &object{}
	if value := valueOf(string(given)); len(bytes.TrimSpace(given)) > 0 && typeOf(value) != "null" {
		var ok bool
		if arguments, ok = objectOf(value); !ok {
			return nil, failure("The arguments for %s must be an object, not %.80s", t.Name, plain(value))
		}
	}
	if inner, ok := objectOf(arguments.get("variables")); ok && t.Type == typePipeline && t.param("variables") == nil {
		arguments.remove("variables")
		for _, name := range inner.names {
			arguments.set(name, inner.get(name))
		}
	}
	var faults []string
	for _, p := range t.Params {
		if arguments.get(p.Name) == nil && p.Default != nil {
			arguments.set(p.Name, p.Default)
		}
		if value := arguments.get(p.Name); value == nil && p.Required {
			faults = append(faults, fmt.Sprintf("%q is required", p.Name))
		} else if value != nil {
			if fault := p.fault(value); fault != "" {
				faults = append(faults, fmt.Sprintf("%q %s", p.Name, fault))
			}
		}
	}
	if faults = append(faults, t.extraFaults(arguments)...); len(faults) > 0 {
		return nil, failure("Invalid arguments for %s: %s", t.Name, strings.Join(faults, "; "))
	}
	return arguments, nil
}

// extraFaults checks the arguments with which a call adds to its tool's own settings.
func (t *tool) extraFaults(arguments *object) (faults []string) {
	for _, name := range []string{"args", "env", "query"} {
		if value := t.extra(arguments, name); value != nil && t.param(name) == nil {
			if fault := (&rules{Type: t.extraType(name)}).fault(value); fault != "" {
				faults = append(faults, fmt.Sprintf("%q %s", name, fault))
			}
		}
	}
	env, _ := objectOf(t.extra(arguments, "env"))
	for _, name := range env.names {
		if !slices.ContainsFunc(t.CLI.Env, func(listed setting) bool { return listed.Name == name }) {
			faults = append(faults, fmt.Sprintf(`"env" cannot set %s, which the tool's env does not list`, name))
		}
	}
	return faults
}

// extraType returns the type of an argument that adds to the tool's setting of that name.
func (t *tool) extraType(name string) string {
	switch {
	case t.Type == typeCLI && name == "args":
		return "array"
	case t.Type == typeCLI && name == "env", t.Type == typeHTTP && name == "query":
		return "object"
	}
	return ""
}

// extra returns a call's own args, env or query. It is nil if the file gives the
// name another meaning, in a template or as a parameter of another type.
func (t *tool) extra(arguments *object, name string) json.RawMessage {
	wanted := t.extraType(name)
	if p := t.param(name); wanted == "" || slices.Contains(t.Templated, name) || p != nil && p.Type != wanted {
		return nil
	}
	return arguments.get(name)
}

// schema returns the parameters as a JSON Schema.
func (t *tool) schema() json.RawMessage {
	properties, required := &object{}, []string(nil)
	for _, p := range t.Params {
		property := struct {
			rules
			MinItems    *int   `json:"minItems,omitempty"`
			MaxItems    *int   `json:"maxItems,omitempty"`
			Description string `json:"description,omitempty"`
		}{rules: p.rules, Description: p.description}
		if p.Type == "array" {
			property.MinItems, property.MaxItems, property.MinLength, property.MaxLength = p.MinLength, p.MaxLength, nil, nil
		}
		encoded, _ := json.Marshal(property) // all of it was JSON when it was read
		properties.set(p.Name, encoded)
		if p.Required && p.Default == nil {
			required = append(required, p.Name)
		}
	}
	schema := object{}
	schema.set("type", quote("object"))
	schema.set("properties", properties.json())
	if names, _ := json.Marshal(required); required != nil {
		schema.set("required", names)
	}
	return schema.json()
}
