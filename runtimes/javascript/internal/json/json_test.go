package json

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dop251/goja"
	"pgregory.net/rapid"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// agree fails unless our functions and goja's do the same with text.
func agree(t interface{ Fatalf(string, ...any) }, text, gap string) {
	r := realm.New(realm.NewLibrary(nil, func(*realm.Realm, string) {}))
	r.Call = &runtimes.Call{}
	theirs := func(name string, args ...goja.Value) goja.Value {
		return r.Invoke(r.Intrinsic("JSON").Get(name), goja.Undefined(), args...)
	}
	var got, want goja.Value
	refused := r.VM.Try(func() { got = Parse(r, text) })
	if expected := r.VM.Try(func() { want = theirs("parse", r.VM.ToValue(text)) }); (refused == nil) != (expected == nil) {
		t.Fatalf("parsing %q: got %v, want %v", text, refused, expected)
	}
	if refused != nil {
		return
	}
	printed, _ := Stringify(r, got, gap)
	if expected := theirs("stringify", want, goja.Null(), r.VM.ToValue(gap)).String(); printed != expected {
		t.Fatalf("%q came back as %q, want %q", text, printed, expected)
	}
}

// isComparable leaves out what goja gets wrong: surrogates, and numbers out of range.
func isComparable(text string) bool {
	return utf8.ValidString(text) && !regexp.MustCompile(`\\u[dD]|[eE]\+?\d{3}|\d{200}`).MatchString(text)
}

func document(depth int) *rapid.Generator[string] {
	text := rapid.StringMatching(`"([a-c0-9 é😀]|\\[nt"\\/]|\\u00[0-9a-f]{2}|__proto__){0,6}"`)
	leaf := rapid.OneOf(
		text,
		rapid.SampledFrom([]string{"true", "false", "null"}),
		rapid.StringMatching(`-?(0|[1-9]\d{0,22})(\.\d{1,20})?([eE][+-]?\d{1,2})?`),
		rapid.Map(rapid.Float64Range(-1e30, 1e30), func(f float64) string { return strconv.FormatFloat(f, 'g', -1, 64) }),
	)
	if depth == 0 {
		return leaf
	}
	inner := document(depth - 1)
	member := rapid.Custom(func(t *rapid.T) string { return text.Draw(t, "key") + " :\n" + inner.Draw(t, "value") })
	list := func(format string, item *rapid.Generator[string]) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(item, 0, 4), func(items []string) string { return fmt.Sprintf(format, strings.Join(items, ", ")) })
	}
	return rapid.OneOf(leaf, list("[%s]", inner), list("{%s}", member))
}

func TestAgreesWithGoja(t *testing.T) {
	documents, noise := document(3), rapid.StringMatching(`[][{}",:\\0-9.eE+ tn-]?`)
	for seed := range 1000 {
		text := documents.Example(seed)
		agree(t, text, []string{"", "  ", "\t"}[seed%3])
		at := rapid.IntRange(0, len(text)-1).Example(seed)
		if damaged := text[:at] + noise.Example(seed) + text[at+1:]; isComparable(damaged) {
			agree(t, damaged, "")
		}
	}
}

// Long arrays are shared with a second core, from a place that is guessed.
func TestLongArraysAgreeWithGoja(t *testing.T) {
	const count = longArray + longArray/2
	records := func(odd string, at int) string {
		all := slices.Repeat([]string{`{"id":1,"list":[{"n":2},{"n":3}],"text":"é},{\"id\":"}`}, count)
		for i := range all {
			all[i] = strings.Replace(all[i], "1", strconv.Itoa(i), 1)
		}
		all[at] = odd
		return "[" + strings.Join(all, ",") + "]"
	}
	for _, odd := range []string{`{}`, `7`, `{"é":1}`, `{"1":"\ufffd"}`, `{"id":}`, `{"id":1}]`, `[{"id":1}`, ``} {
		for _, at := range []int{count / 4, count - 2} {
			agree(t, records(odd, at), "")
		}
	}
	// The guess falls on a list inside a record, or in the next array.
	agree(t, strings.ReplaceAll(records(`{}`, 9), `"n"`, `"id"`), " ")
	agree(t, fmt.Sprintf(`{"a":%s,"b":%[1]s,"c":%[1]s}`, records(`{}`, 9)), "\t")
}

func FuzzAgreesWithGoja(f *testing.F) {
	for _, text := range []string{`{"a":[1,-0,2.5e-7,"\u00e9\n"],"1":{}}`, `[1,]`, `"é`, ` null `, `01`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !isComparable(text) {
			t.Skip("goja's answer would be the wrong one")
		}
		agree(t, text, "")
	})
}
