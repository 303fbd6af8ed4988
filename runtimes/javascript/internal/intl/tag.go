package intl

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/intl/cldr"
)

// A tag is a BCP 47 language tag in canonical case.
type tag struct {
	language, script, region string
	variants                 []string
	keywords                 map[string]string // of the -u- extension
	extensions               []string          // all others, each with its singleton
}

const (
	letters       = "abcdefghijklmnopqrstuvwxyz"
	numerals      = "0123456789"
	alphanumerics = letters + numerals
)

func spelled(s, alphabet string, shortest, longest int) bool {
	return len(s) >= shortest && len(s) <= longest && strings.Trim(s, alphabet) == ""
}

func isScript(s string) bool { return spelled(s, letters, 4, 4) }
func isRegion(s string) bool { return spelled(s, letters, 2, 2) || spelled(s, numerals, 3, 3) }

func isVariant(s string) bool {
	return spelled(s, alphanumerics, 5, 8) || spelled(s, alphanumerics, 4, 4) && spelled(s[:1], numerals, 1, 1)
}

func titleCase(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

func parseTag(text string) (t tag, ok bool) {
	rest := strings.Split(strings.ToLower(text), "-")
	t.language, rest = rest[0], rest[1:]
	if !spelled(t.language, letters, 2, 8) || isScript(t.language) {
		return t, false
	}
	if len(rest) > 0 && isScript(rest[0]) {
		t.script, rest = titleCase(rest[0]), rest[1:]
	}
	if len(rest) > 0 && isRegion(rest[0]) {
		t.region, rest = strings.ToUpper(rest[0]), rest[1:]
	}
	for len(rest) > 0 && isVariant(rest[0]) && !slices.Contains(t.variants, rest[0]) {
		t.variants, rest = append(t.variants, rest[0]), rest[1:]
	}
	slices.Sort(t.variants)
	t.keywords = map[string]string{}
	for len(rest) > 0 {
		singleton, shortest, end := rest[0], 2, 1
		if singleton == "x" {
			shortest = 1
		}
		for end < len(rest) && spelled(rest[end], alphanumerics, shortest, 8) {
			end++
		}
		if end == 1 || !spelled(singleton, alphanumerics, 1, 1) {
			return t, false
		}
		if singleton == "u" {
			t.readKeywords(rest[1:end])
		} else {
			t.extensions = append(t.extensions, strings.Join(rest[:end], "-"))
		}
		rest = rest[end:]
	}
	return t, true
}

func (t *tag) readKeywords(subtags []string) {
	key := ""
	for _, subtag := range subtags {
		if len(subtag) == 2 {
			key = subtag
			t.keywords[key] = ""
		} else if subtag != "true" {
			t.keywords[key] = joinSubtags(t.keywords[key], subtag)
		}
	}
}

// replaceAliases brings outdated subtags up to date, such as iw to he.
func (t *tag) replaceAliases(aliases *cldr.Aliases) {
	if modern, ok := parseTag(aliases.Language[t.language]); ok {
		t.language, t.script, t.region = modern.language, cmp.Or(t.script, modern.script), cmp.Or(t.region, modern.region)
	}
	t.region = cmp.Or(aliases.Region[t.region], t.region)
}

func joinSubtags(subtags ...string) string {
	return strings.Join(slices.DeleteFunc(subtags, func(s string) bool { return s == "" }), "-")
}

func (t tag) baseName() string {
	return joinSubtags(t.language, t.script, t.region, strings.Join(t.variants, "-"))
}

func (t tag) String() string {
	extensions := slices.Clone(t.extensions)
	if len(t.keywords) > 0 {
		unicode := "u"
		for _, key := range slices.Sorted(maps.Keys(t.keywords)) {
			unicode = joinSubtags(unicode, key, t.keywords[key])
		}
		extensions = append(extensions, unicode)
	}
	slices.Sort(extensions)
	return joinSubtags(t.baseName(), strings.Join(extensions, "-"))
}
