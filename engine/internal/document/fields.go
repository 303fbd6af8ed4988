package document

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/sluice-run/sluice/engine/internal/suggest"
	"github.com/sluice-run/sluice/policies"
)

// Fields reads the values of one mapping. A value of the wrong type is recorded
// as a problem and read as the zero value, so that one pass finds them all.
// Null and "" are the same as an absent key.
type Fields struct {
	*Node
	// What and Name lead each message, as in `task "a": `. Either may be empty.
	What, Name string
	doc        *Document
}

// Fields returns a reader for a node, which is a problem unless it is a mapping or absent.
func (d *Document) Fields(node *Node, what string) Fields {
	f := Fields{Node: node, What: what, doc: d}
	if node != nil && node.Kind != Mapping {
		f.Errorf(node, "expected a mapping, found %v", node.Kind)
	}
	return f
}

// A lead starts a message. It is spelt out only for one that is listed.
type lead Fields

func (l lead) String() string {
	switch {
	case l.Name != "":
		return fmt.Sprintf("%s %.200q: ", l.What, l.Name)
	case l.What != "":
		return l.What + ": "
	}
	return ""
}

// Errorf records a problem of this mapping.
func (f Fields) Errorf(at *Node, format string, args ...any) Report {
	return f.doc.Errorf(at, "%v"+format, append([]any{lead(f)}, args...)...)
}

func (f Fields) mistyped(key string, value *Node, wanted string) {
	found := value.Kind.String()
	if value.Kind < List {
		found = string(value.JSON())
	}
	f.Errorf(value, "%s must be %s, not %.80s", key, wanted, found)
}

// Value returns a key's value of any type, or nil.
func (f Fields) Value(key string) *Node {
	value := f.Get(key)
	if value.Is(Null) || value.Is(String) && value.Text == "" {
		return nil
	}
	return value
}

// Require reports whether a key has a value, and records a problem if not.
func (f Fields) Require(key string) bool {
	present := f.Value(key) != nil
	if !present && f.Is(Mapping) {
		f.Errorf(f.Node, "%s is required", key)
	}
	return present
}

// Text reads a text. A number or a boolean counts as it is written.
func (f Fields) Text(key string) string {
	value := f.Value(key)
	if value == nil {
		return ""
	}
	if value.Kind >= List {
		f.mistyped(key, value, "a text")
	}
	return value.Text
}

// Bool reads true or false.
func (f Fields) Bool(key string) bool {
	value := f.Value(key)
	if value != nil && value.Kind != Bool {
		f.mistyped(key, value, "true or false")
	}
	return value.Is(Bool) && value.Text == "true"
}

// Count reads a whole number that is not negative, also from a text.
func (f Fields) Count(key string) int {
	value := f.Value(key)
	if value == nil {
		return 0
	}
	count, err := strconv.ParseFloat(value.Text, 64)
	if err != nil || count < 0 || count > math.MaxInt32 || count != math.Trunc(count) {
		f.mistyped(key, value, "a whole number, 0 or more")
		return 0
	}
	return int(count)
}

// Duration reads a time above zero, such as "300ms". A bare number is seconds.
func (f Fields) Duration(key string) time.Duration {
	value := f.Value(key)
	if value == nil {
		return 0
	}
	duration, err := policies.ParseTimeout(value.Text)
	if err != nil {
		f.mistyped(key, value, `a duration such as "5s" or "300ms"`)
	}
	return duration
}

// List returns a key's value if it is a list, and else nil.
func (f Fields) List(key string) *Node {
	value := f.Value(key)
	if value != nil && value.Kind != List {
		f.mistyped(key, value, "a list")
		return nil
	}
	return value
}

// Texts reads a list of texts.
func (f Fields) Texts(key string) []string {
	list := f.List(key)
	texts := slices.Grow([]string(nil), list.Len())
	for _, item := range list.Items() {
		if item.Kind == Null || item.Kind >= List {
			f.mistyped("each entry of "+key, item, "a text")
		} else {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

// OneOf reads a key that takes one of a few words. It is empty if the key is absent or has another.
func (f Fields) OneOf(key string, choices ...string) string {
	text := f.Text(key)
	if text != "" && !slices.Contains(choices, text) {
		f.Errorf(f.Get(key), "unknown %s %q", key, text).Offer(text, choices)
		return ""
	}
	return text
}

// Entries yields the keys of a mapping whose keys are the user's own, each with
// a reader for it alone, so that a long mapping is not searched again for each.
func (f Fields) Entries() iter.Seq2[*Node, Fields] {
	return func(yield func(*Node, Fields) bool) {
		for i := 0; f.Is(Mapping) && i < len(f.children); i += 2 {
			one := f
			one.Node = &Node{Kind: Mapping, Line: f.Line, Column: f.Column, children: f.children[i : i+2]}
			if !yield(&f.children[i], one) {
				return
			}
		}
	}
}

// WarnUnknown warns of each key that is not known, once for all mappings of this sort.
func (f Fields) WarnUnknown(known ...string) {
	for key := range f.Pairs() {
		if !slices.Contains(known, key.Text) && f.isNews(key) {
			f.doc.Warnf(key, "%vunknown key %q has no effect", lead(f), key.Text).Suggest(key.Text, known)
		}
	}
}

// WarnMisspelt is WarnUnknown for a mapping that may hold any key. It warns only of one that is near a known key which is absent.
func (f Fields) WarnMisspelt(known ...string) {
	absent := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return f.Get(name) != nil })
	for key := range f.Pairs() {
		if slices.Contains(known, key.Text) {
			continue
		}
		if nearest, ok := suggest.Nearest(key.Text, absent); ok && f.isNews(key) {
			f.doc.Warnf(key, "%vunknown key %q", lead(f), key.Text).Hint("did you mean %q?", nearest)
		}
	}
}

func (f Fields) isNews(key *Node) bool {
	id := [2]string{f.What, key.Text}
	news := !f.doc.unknown[id]
	if len(f.doc.unknown) < maxFindings {
		f.doc.unknown[id] = true
	}
	return news
}
