package items

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/vars"
	"github.com/sluice-run/sluice/policies"
)

func TestSelect(t *testing.T) {
	input, _ := vars.Parse(`{"rows": [{"id": "a", "n": 10}, {"id": "b"}, {"id": "c", "n": 9}, {"id": "d", "n": 10}]}`)
	for _, c := range []struct {
		want  string
		query Query
	}{
		{"abcd", Query{}},
		{"c", Query{JSONPath: "$.rows[2]"}},
		{"cadb", Query{SortBy: "n"}},
		{"adcb", Query{SortBy: "item.n desc"}},
		{"bdac", Query{SortBy: "n DESC NULLS FIRST, id DESC"}},
		{"ad", Query{Filter: "item.n > 9"}},
		{"c", Query{SortBy: "n DESC", Distinct: "n", Offset: 1, MaxItems: new(1)}},
		{"", Query{Offset: 9}},
		{"", Query{MaxItems: new(0)}},
	} {
		if c.query.JSONPath == "" {
			c.query.JSONPath = "$.rows[*]"
		}
		selected, err := c.query.Select(input, policies.Policy{})
		got := ""
		for _, item := range selected {
			got += gjson.Get(item, "id").Str
		}
		if got != c.want || err != nil {
			t.Errorf("%+v selects %q, %v; want %q", c.query, got, err, c.want)
		}
	}
	if _, err := (Query{JSONPath: "$.rws[*]"}).Select(input, policies.Policy{}); err == nil {
		t.Error("a misspelt path selects nothing, silently")
	}
	if problems := (Query{JSONPath: "$..a", Filter: "a ==", SortBy: "a UP", Distinct: "a b"}).Problems(); len(problems) != 4 {
		t.Errorf("problems: %v", problems)
	}
}

func FuzzSelect(f *testing.F) {
	f.Add(`{"rows": [{"id": "a", "n": 10}, [1], null, {"n": "9"}]}`, "$.rows[*]", "item.n > 9 || !n", "n DESC NULLS FIRST, id", "n")
	f.Add(`[[1, 2], {"a": [3]}]`, "[0].[*]", "", "", "")
	f.Fuzz(func(t *testing.T, text, path, filter, order, distinct string) {
		input, err := vars.Parse(text)
		if err != nil {
			return
		}
		selected, _ := Query{JSONPath: path, Filter: filter, SortBy: order, Distinct: distinct}.Select(input, policies.Policy{})
		all, _ := Query{JSONPath: path}.Select(input, policies.Policy{})
		for _, item := range selected {
			if !json.Valid([]byte(item)) || !strings.Contains(input.Raw, item) || !slices.Contains(all, item) {
				t.Fatalf("%q is no item of %s", item, input.Raw)
			}
		}
	})
}
