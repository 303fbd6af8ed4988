package expr

import (
	"strings"
	"testing"

	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/vars"
)

func TestHolds(t *testing.T) {
	data, _ := vars.Parse(`{"n": 10, "text": "10", "yes": "true", "no": "false", "zero": "0", "empty": "", "file": "a.rs",
		"tags": ["x", 2], "odd": "1 || true", "id": 9007199254740993, "order": 1}`)
	for want, texts := range map[bool][]string{
		true: {
			"n == 10", "n = '10'", "${text} > 9", "${n >= 10 && yes}", "yes == true", "!no AND !zero and !empty", "missing == null",
			"no OR (n < 11 && n != 9)", "true || false && false", "file in ['a.rs', 1]", "tags contains '2'", "file contains '.r'",
			`file matches '^a\.rs$'`, "starts_with(file, 'a') && ends_with(file, \"rs\")", "matches(file, 'rs') == true",
			"'${file}' == 'a.rs'", "${missing:-3} == 3", "tags[1] <= 2.0", "id != 9007199254740992", "order > -1",
		},
		false: {"${missing}", "missing < 1", "${odd} == 2", "file > 1", "n in []", "contains(missing, '')", "'null'", "empty == null", "n == true"},
	} {
		for _, text := range texts {
			e, err := Parse(text)
			if err != nil {
				t.Errorf("%s: %v", text, err)
			} else if got, err := e.Holds(func(path vars.Path) vars.Value { return path.In(data) }); got != want || err != nil {
				t.Errorf("%s = %v, %v", text, got, err)
			}
		}
	}
}

func TestMalformed(t *testing.T) {
	for _, text := range []string{"", "a ==", "a b", "(a", "${a == 1", "'a", "a in [1,", "size(a)", "contains(a)", "a matches '('", "a & b", strings.Repeat("(", 1e6)} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%.20q parses", text)
		}
	}
}

func FuzzExpressions(f *testing.F) {
	f.Add(`${n >= 10 && !s} or tags[0] in ['x', -1.5e3, null] and matches(s, '^\'a')`, "1 || true")
	f.Add(`contains(tags, "${s}") == (${none:-3} < n)`, "(")
	f.Fuzz(func(t *testing.T, text, value string) {
		e, err := Parse(text)
		if err != nil {
			return
		}
		data := vars.Of(map[string]any{"n": 10, "s": value, "tags": []any{"x", 2, map[string]any{}}})
		lookup := func(path vars.Path) vars.Value { return path.In(data) }
		holds, err := e.Holds(lookup)
		reversed, parseErr := Parse("!(" + text + ")")
		if err != nil || parseErr != nil { // a pattern from a variable, or a text at the limit of its length
			return
		}
		if opposite, err := reversed.Holds(lookup); opposite == holds || err != nil {
			t.Fatalf("%q is %v, and so is its opposite (%v)", text, holds, err)
		}
	})
}
