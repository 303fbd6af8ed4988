package vars

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzExpand(f *testing.F) {
	f.Add("${v} ${o.list[1]} ${none:-${v}} ${none|default:{a}}", "${v}")
	f.Add("${ ${v:- $${o.list.0}}", `"}\`)
	f.Fuzz(func(t *testing.T, template, text string) {
		if !utf8.ValidString(text) {
			t.Skip("values are UTF-8")
		}
		values := Of(map[string]any{"v": text, "o": map[string]any{"list": []any{nil, 2}}})
		lookup := func(path Path) Value { return path.In(values) }
		if got, err := Expand("<${v}|${none:-${v}}>", lookup); err != nil || got != "<"+text+"|"+text+">" {
			t.Fatalf("%q was inserted as %q, %v", text, got, err)
		}
		if same := Replace(template, func(ref Reference) (string, bool) { return ref.Source, true }); same != template {
			t.Fatalf("the references of %q make up %q", template, same)
		}
		if got, err := Expand(template, lookup); !strings.Contains(template, "${") && (got != template || err != nil) {
			t.Fatalf("%q has no reference, and became %q, %v", template, got, err)
		}
	})
}
