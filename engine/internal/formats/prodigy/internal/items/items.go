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
	"github.com/sluice-run/sluice/policies"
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

// Select returns the items of an input, as JSON.
func (q Query) Select(input vars.Value, policy policies.Policy) ([]string, error) {
	s, problems := q.parse()
	for key, err := range problems {
		return nil, fmt.Errorf("%s: %w", key, err)
	}
	var chosen []string
	most := policy.Max(policies.LimitValues)
	err := walk(input, s.path, false, func(item vars.Value) error {
		if s.filter != nil {
			keep, err := s.filter.Holds(func(path vars.Path) vars.Value { return field(item, path) })
			if err != nil {
				return fmt.Errorf("filter: %w", err)
			} else if !keep {
				return nil
			}
		}
		if chosen = append(chosen, item.Raw); int64(len(chosen)) > most {
			return policies.LimitValues.Exceeded(most)
		}
		return nil
	})
	if err != nil {
		return nil, err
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

func distinct(all []string, path vars.Path) []string {
	type key struct {
		kind gjson.Type
		text string
	}
	seen := map[key]bool{}
	return slices.DeleteFunc(all, func(item string) bool {
		value := field(gjson.Parse(item), path)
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
		end := 1 + strings.IndexAny(rest[1:], ".[")
		if end == 0 {
			end = len(rest)
		}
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

// walk takes each value that a path leads to. One with no "*" that ends at a list
// selects its elements. Spread says that a "*" came before.
func walk(value vars.Value, path []string, spread bool, take func(vars.Value) error) error {
	if len(path) == 0 {
		if spread || !value.IsArray() {
			return take(value)
		}
		path = []string{"*"}
	}
	if path[0] == "*" {
		if value.Type != gjson.JSON {
			return nil
		}
		for _, entry := range value.ForEach {
			if err := walk(entry, path[1:], true, take); err != nil {
				return err
			}
		}
		return nil
	}
	if child := vars.Path(path[:1]).In(value); child.Exists() {
		return walk(child, path[1:], spread, take)
	} else if spread {
		return nil
	}
	return fmt.Errorf("json_path: the input has no %q there", path[0])
}
