package intl

import (
	"strings"
	"unicode"

	"github.com/dop251/goja"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/rangetable"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// A collation is the settings of an Intl.Collator.
type collation struct {
	locale, usage, sensitivity, caseFirst string
	numeric, ignorePunctuation            bool
}

// A collator compares strings by their sort keys, which it remembers because a
// sort asks about each string many times.
type collator struct {
	collation
	table  *collate.Collator
	buffer collate.Buffer
	keys   map[string]string
	held   int // bytes in keys
}

func (e *env) collator(l locale, o options) *collator {
	o.only(l, "collation", "co", "default")
	numeric, hasNumeric := l.keywords["kn"]
	caseFirst := "false"
	if keyword := l.keywords["kf"]; keyword == "upper" || keyword == "lower" {
		caseFirst = keyword
	} else if l.ID == "da" {
		caseFirst = "upper"
	}
	settings := collation{
		locale:            l.ID,
		usage:             o.oneOf("usage", "sort", "search"),
		sensitivity:       o.oneOf("sensitivity", "variant", "base", "accent", "case"),
		caseFirst:         o.choice("caseFirst", caseFirst, "upper", "lower", "false"),
		numeric:           o.flag("numeric", hasNumeric && numeric == ""),
		ignorePunctuation: o.flag("ignorePunctuation", false),
	}
	if c, ok := e.collators[settings]; ok {
		return c
	}
	c := &collator{collation: settings, keys: map[string]string{}, table: settings.newTable()}
	e.collators[settings] = c
	return c
}

func (c collation) newTable() *collate.Collator {
	name := c.locale
	switch {
	case strings.HasPrefix(name, "de") && c.usage == "search":
		name = "de-u-co-phonebk" // a search takes ä for ae
	case name == "nb":
		name = "nn" // the same order, and the table that has it
	}
	t := language.Make(name)
	switch c.sensitivity {
	case "base", "case":
		t, _ = t.SetTypeForKey("ks", "level1") // fails only for a malformed key
	case "accent":
		t, _ = t.SetTypeForKey("ks", "level2")
	}
	return collate.New(t)
}

func (c *collator) compare(a, b string) int {
	if a == b {
		return 0
	}
	return strings.Compare(c.key(a), c.key(b))
}

func (c *collator) key(s string) string {
	const mostHeld, entryCost = 16 << 20, 64
	if key, ok := c.keys[s]; ok {
		return key
	}
	text := c.prepared(s)
	c.buffer.Reset()
	key := string(c.table.KeyFromString(&c.buffer, text))
	if c.sensitivity == "case" {
		key += "\x00\x00" + strings.Map(caseMark, text)
	}
	if c.held += len(s) + len(key) + entryCost; c.held > mostHeld {
		clear(c.keys)
		c.held = 0
	}
	c.keys[s] = key
	return key
}

// prepared rewrites a string so that the plain table orders it as the options
// ask. The table has no upper case first, and its own numeric order mishandles zeros.
func (c *collator) prepared(s string) string {
	s = norm.NFC.String(s)
	if c.numeric {
		s = withCountedNumbers(s)
	}
	if c.ignorePunctuation {
		s = strings.Map(func(r rune) rune {
			if unicode.IsPunct(r) || unicode.IsSpace(r) {
				return -1
			}
			return r
		}, s)
	}
	if c.caseFirst == "upper" {
		s = strings.Map(swapCase, s)
	}
	return c.withAnchors(s)
}

// withAnchors moves characters to where today's CLDR has them, by putting one
// that sorts there in front: the table is from Unicode 6.2, and has no emoji
// since then, nor a locale's own script before Latin, nor curly quotes as
// accented forms of straight ones.
func (c *collator) withAnchors(s string) string {
	const firstEmoji, firstSupplemental, lastEmoji, lastPictograph = 0x1f300, 0x1f900, 0x1faff, 0x1f5ff
	const accent = '\u0301'
	var out strings.Builder
	for _, r := range s {
		switch {
		case r <= unicode.MaxLatin1:
		case r == '‘' || r == '’':
			out.WriteByte('\'')
			r = accent
		case r == '“' || r == '”':
			out.WriteByte('"')
			r = accent
		case firstSupplemental <= r && r <= lastEmoji:
			out.WriteRune(lastPictograph)
		case firstEmoji <= r && r < firstSupplemental:
			known := r
			for !unicode.Is(rangetable.Assigned("6.2.0"), known) {
				known--
			}
			out.WriteRune(known)
		case unicode.IsLetter(r) && unicode.In(r, scriptsBeforeLatin(c.locale)...):
			out.WriteByte('9')
		}
		out.WriteRune(r)
	}
	return out.String()
}

func scriptsBeforeLatin(locale string) []*unicode.RangeTable {
	switch locale {
	case "el":
		return []*unicode.RangeTable{unicode.Greek}
	case "bg", "ru", "uk":
		return []*unicode.RangeTable{unicode.Cyrillic}
	case "hi":
		return []*unicode.RangeTable{unicode.Devanagari}
	case "ko":
		return []*unicode.RangeTable{unicode.Hangul, unicode.Han}
	case "zh", "zh-Hant":
		return []*unicode.RangeTable{unicode.Han}
	}
	return nil
}

// withCountedNumbers puts its length before each run of digits, so that longer numbers sort later.
func withCountedNumbers(s string) string {
	var out strings.Builder
	for {
		start := strings.IndexAny(s, numerals)
		if start < 0 {
			return out.String() + s
		}
		rest := strings.TrimLeft(s[start:], numerals)
		number := strings.TrimLeft(s[start:len(s)-len(rest)], "0")
		out.WriteString(s[:start] + pad(len(number), 4) + number)
		s = rest
	}
}

func swapCase(r rune) rune {
	if r == 'ı' || r == 'İ' { // their other case is another letter outside Turkish
		return r
	}
	if unicode.IsUpper(r) {
		return unicode.ToLower(r)
	}
	return unicode.ToUpper(r)
}

func caseMark(r rune) rune {
	switch {
	case unicode.IsUpper(r):
		return '1'
	case unicode.IsMark(r):
		return -1
	}
	return '0'
}

func (e *env) collatorMethods(l locale, o options) realm.Funcs {
	c := e.collator(l, o)
	numeric := "false"
	if c.numeric {
		numeric = ""
	}
	return realm.Funcs{
		"compare": func(call goja.FunctionCall) goja.Value {
			return e.VM.ToValue(c.compare(call.Argument(0).String(), call.Argument(1).String()))
		},
		"resolvedOptions": e.resolved("locale", l.nameWith("kf", c.caseFirst, "kn", numeric), "usage", c.usage, "sensitivity", c.sensitivity,
			"ignorePunctuation", c.ignorePunctuation, "collation", "default", "numeric", c.numeric, "caseFirst", c.caseFirst),
	}
}
