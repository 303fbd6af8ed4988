package items

import (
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
