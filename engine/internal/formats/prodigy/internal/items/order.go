package items

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/expr"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/vars"
)

type sortKey struct {
	path                   vars.Path
	descending, nullsFirst bool
}

func parseOrder(text string) ([]sortKey, error) {
	var keys []sortKey
	for clause := range strings.SplitSeq(text, ",") {
		name, rest, _ := strings.Cut(strings.Join(strings.Fields(clause), " "), " ")
		path, err := parseField(name)
		if err != nil {
			return nil, err
		}
		key := sortKey{path: path}
		if rest, key.descending = strings.CutPrefix(strings.ToUpper(rest), "DESC"); !key.descending {
			rest = strings.TrimPrefix(rest, "ASC")
		}
		switch strings.TrimSpace(rest) {
		case "", "NULLS LAST":
		case "NULLS FIRST":
			key.nullsFirst = true
		default:
			return nil, fmt.Errorf("expected field [ASC|DESC] [NULLS FIRST|LAST], not %q", strings.TrimSpace(clause))
		}
		keys = append(keys, key)
	}
	return keys, nil
}

func (s selection) compare(a, b string) int {
	for _, key := range s.order {
		if order := key.compare(field(gjson.Parse(a), key.path), field(gjson.Parse(b), key.path)); order != 0 {
			return order
		}
	}
	return 0
}

func (k sortKey) compare(a, b vars.Value) int {
	order, reverse := cmp.Compare(a.Type, b.Type), k.descending // null is the lowest type
	if a.Type == gjson.Null || b.Type == gjson.Null {
		reverse = !k.nullsFirst
	} else if order == 0 {
		order, _ = expr.Compare(a, b)
	}
	if reverse {
		return -order
	}
	return order
}
