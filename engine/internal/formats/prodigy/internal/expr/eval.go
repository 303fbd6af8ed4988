package expr

import (
	"cmp"
	"encoding/json"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/vars"
)

// Holds reports whether the expression is true. It fails only for a regular
// expression that comes from a variable and is malformed.
func (e *Expr) Holds(lookup vars.Lookup) (bool, error) {
	switch e.operator {
	case "", "[]":
		value, err := e.value(lookup)
		return isTrue(value), err
	case "!":
		holds, err := e.operands[0].Holds(lookup)
		return !holds, err
	case "&&", "||":
		if holds, err := e.operands[0].Holds(lookup); err != nil || holds == (e.operator == "||") {
			return holds, err
		}
		return e.operands[1].Holds(lookup)
	}
	values, err := e.values(lookup)
	if err != nil {
		return false, err
	}
	return e.relates(values[0], values[1])
}

func (e *Expr) values(lookup vars.Lookup) (values []vars.Value, err error) {
	values = make([]vars.Value, len(e.operands))
	for i := 0; i < len(values) && err == nil; i++ {
		values[i], err = e.operands[i].value(lookup)
	}
	return values, err
}

func (e *Expr) value(lookup vars.Lookup) (vars.Value, error) {
	switch e.operator {
	case "":
		return e.leaf(lookup), nil
	case "[]":
		values, err := e.values(lookup)
		list := make([]json.RawMessage, len(values))
		for i, value := range values {
			list[i] = json.RawMessage(cmp.Or(value.Raw, "null"))
		}
		return vars.Of(list), err
	}
	holds, err := e.Holds(lookup)
	return vars.Of(holds), err
}

func (e *Expr) relates(a, b vars.Value) (holds bool, err error) {
	present := a.Type != gjson.Null && b.Type != gjson.Null
	switch e.operator {
	case "==", "=":
		return equal(a, b), nil
	case "!=":
		return !equal(a, b), nil
	case "in":
		return contains(b, a), nil
	case "contains":
		return contains(a, b), nil
	case "starts_with":
		return present && strings.HasPrefix(vars.Text(a), vars.Text(b)), nil
	case "ends_with":
		return present && strings.HasSuffix(vars.Text(a), vars.Text(b)), nil
	case "matches":
		var pattern *regexp.Regexp
		if e.pattern != nil {
			pattern, err = e.pattern()
		} else {
			pattern, err = regexp.Compile(vars.Text(b))
		}
		return err == nil && present && pattern.MatchString(vars.Text(a)), err
	}
	order, ok := Compare(a, b)
	return ok && strings.Contains(e.operator, [...]string{"<", "=", ">"}[order+1]), nil
}

func isTrue(value vars.Value) bool {
	if number, ok := vars.Number(value); ok {
		return number != 0
	}
	text := vars.Text(value)
	return text != "" && text != "false" && text != "null"
}

// Compare orders two values as -1, 0 or 1, if they have an order. A text
// beside a number or a boolean is read as one.
func Compare(a, b vars.Value) (order int, ok bool) {
	switch {
	case a.Type == gjson.String && b.Type == gjson.String:
		return strings.Compare(a.Str, b.Str), true
	case a.IsBool() || b.IsBool():
		x, y := strings.TrimSpace(vars.Text(a)), strings.TrimSpace(vars.Text(b))
		return strings.Compare(x, y), (x == "true" || x == "false") && (y == "true" || y == "false")
	}
	// Whole numbers first, since long ids differ beyond a float's digits.
	i, aErr := strconv.ParseInt(vars.Text(a), 10, 64)
	j, bErr := strconv.ParseInt(vars.Text(b), 10, 64)
	if aErr == nil && bErr == nil {
		return cmp.Compare(i, j), true
	}
	x, aOK := vars.Number(a)
	y, bOK := vars.Number(b)
	return cmp.Compare(x, y), aOK && bOK
}

func equal(a, b vars.Value) bool {
	if order, ok := Compare(a, b); ok {
		return order == 0
	}
	return a.Type == b.Type && reflect.DeepEqual(a.Value(), b.Value())
}

func contains(whole, part vars.Value) bool {
	switch {
	case whole.IsArray():
		for _, entry := range whole.ForEach {
			if equal(entry, part) {
				return true
			}
		}
		return false
	case whole.Type == gjson.Null || part.Type == gjson.Null:
		return false
	case whole.IsObject():
		return vars.Path{vars.Text(part)}.In(whole).Exists()
	}
	return strings.Contains(vars.Text(whole), vars.Text(part))
}
