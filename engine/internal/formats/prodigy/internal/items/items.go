// Package items selects the items of a map from its input.
package items

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/expr"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/vars"
)

// A Query holds the keys of a map that choose its items, as written.
type Query struct {
	JSONPath string `json:"jsonPath,omitempty"`
	Filter   string `json:"filter,omitempty"`
	SortBy   string `json:"sortBy,omitempty"`
	Distinct string `json:"distinct,omitempty"`
	Offset   int    `json:"offset,omitempty"`
	MaxItems *int   `json:"maxItems,omitempty"`
}

type selection struct {
	path     []string
	filter   *expr.Expr
	order    []sortKey
	distinct vars.Path
}

// Problems returns what is malformed, by the key in the file.
func (q Query) Problems() map[string]error {
	_, problems := q.parse()
	return problems
}

func (q Query) parse() (s selection, problems map[string]error) {
	problems = map[string]error{}
	s.path, problems["json_path"] = parseJSONPath(q.JSONPath)
	if q.Filter != "" {
		s.filter, problems["filter"] = expr.Parse(q.Filter)
	}
	if q.SortBy != "" {
		s.order, problems["sort_by"] = parseOrder(q.SortBy)
	}
	if q.Distinct != "" {
		s.distinct, problems["distinct"] = parseField(q.Distinct)
	}
	maps.DeleteFunc(problems, func(_ string, err error) bool { return err == nil })
	return s, problems
}

// Select returns the items of an input.
func (q Query) Select(input vars.Value) ([]vars.Value, error) {
	s, problems := q.parse()
	for key, err := range problems {
		return nil, fmt.Errorf("%s: %w", key, err)
	}
	all, err := s.walk(input)
	if err != nil {
		return nil, err
	}
	var chosen []vars.Value
	for _, item := range all {
		keep := true
		if s.filter != nil {
			if keep, err = s.filter.Holds(func(path vars.Path) vars.Value { return field(item, path) }); err != nil {
				return nil, fmt.Errorf("filter: %w", err)
			}
		}
		if keep {
			chosen = append(chosen, item)
		}
	}
	slices.SortStableFunc(chosen, s.compare)
	if s.distinct != nil {
		chosen = distinct(chosen, s.distinct)
	}
	if chosen = chosen[min(q.Offset, len(chosen)):]; q.MaxItems != nil {
		chosen = chosen[:min(*q.MaxItems, len(chosen))]
	}
	return chosen, nil
}

// field finds an item's field, with or without "item." before it.
func field(item vars.Value, path vars.Path) vars.Value {
	value := path.In(item)
	if !value.Exists() && path[0] == "item" {
		return path[1:].In(item)
	}
	return value
}

func parseField(text string) (vars.Path, error) {
	path, ok := vars.ParsePath(text)
	if !ok {
		return nil, fmt.Errorf("%q is not the name of a field", text)
	}
	return path, nil
}

func distinct(all []vars.Value, path vars.Path) []vars.Value {
	type key struct {
		kind gjson.Type
		text string
	}
	seen := map[key]bool{}
	return slices.DeleteFunc(all, func(item vars.Value) bool {
		value := field(item, path)
		id := key{value.Type, value.String()}
		again := seen[id]
		seen[id] = true
		return again
	})
}

// parseJSONPath returns the fields and indexes of a path, with "*" for all.
func parseJSONPath(text string) ([]string, error) {
	var path []string
	rest, rooted := strings.CutPrefix(text, "$")
	if !rooted && rest != "" && rest[0] != '.' && rest[0] != '[' {
		rest = "." + rest
	}
	for rest = strings.ReplaceAll(rest, ".[", "["); rest != ""; {
		end := 1 + strings.IndexAny(rest[1:]+".", ".[")
		name := rest[1:end]
		valid := rest[0] == '.' && name != "" && !strings.Contains(name, "]")
		if rest[0] == '[' {
			name, valid = strings.CutSuffix(name, "]")
			_, err := strconv.ParseUint(name, 10, 31)
			valid = valid && (name == "*" || err == nil)
		}
		if !valid {
			return nil, fmt.Errorf("expected .field, [N] or [*] at %.30q", rest)
		}
		path, rest = append(path, name), rest[end:]
	}
	return path, nil
}

// walk follows the path. One with no "*" that ends at a list selects its elements.
func (s selection) walk(input vars.Value) ([]vars.Value, error) {
	found, spread := []vars.Value{input}, false
	for _, name := range s.path {
		var next []vars.Value
		for _, value := range found {
			switch child := (vars.Path{name}).In(value); {
			case name == "*" && value.Type == gjson.JSON:
				value.ForEach(func(_, entry vars.Value) bool {
					next = append(next, entry)
					return true
				})
			case child.Exists():
				next = append(next, child)
			case !spread && name != "*":
				return nil, fmt.Errorf("json_path: the input has no %q there", name)
			}
		}
		found, spread = next, spread || name == "*"
	}
	if !spread && found[0].IsArray() {
		return found[0].Array(), nil
	}
	return found, nil
}
