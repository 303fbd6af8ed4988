package json

import (
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/plain"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// A Member may define a member of an object in the parser's stead, and reports
// whether it has. The outermost object's depth is 1.
type Member func(object *goja.Object, key string, value goja.Value, depth int) bool

type parser struct {
	r      *realm.Realm
	text   string
	at     int
	depth  int
	member Member
	items  []goja.Value // the elements of the arrays that are open
	buffer []byte       // a string that has escapes

	objects plain.Objects
	// The members of the objects that are open, until one needs more than plain.Objects offers.
	names  []string
	values []goja.Value
	recent *[256]shortText // nil for a small text

	scouts   int    // how many were sent
	scouting *scout // what this parser works for, if anything
}

// A shortText is a string that was seen before. Records repeat a few of them many times.
type shortText struct {
	text  string
	value goja.Value
	name  string // of a property, which shares the slot
}

// Parse returns the value that text stands for, or throws a SyntaxError.
func Parse(r *realm.Realm, text string) goja.Value { return ParseWith(r, text, nil) }

// ParseWith is like [Parse], and offers each member of an object to member first.
// It is for text that the host wrote, so the call's limit on nesting does not apply.
func ParseWith(r *realm.Realm, text string, member Member) goja.Value {
	p := parser{r: r, text: text, member: member, objects: plain.In(r.VM)}
	if len(text) > 4<<10 {
		p.recent = new([256]shortText)
	}
	value := p.value()
	if p.next(); p.at < len(text) {
		p.failAt("Unexpected non-whitespace character after JSON")
	}
	return value
}

// next skips white space, and returns the byte after it or 0 at the end.
func (p *parser) next() byte {
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

func (p *parser) peek() byte {
	if p.at < len(p.text) {
		return p.text[p.at]
	}
	return 0
}

func (p *parser) value() goja.Value {
	switch c := p.next(); c {
	case '"':
		text, ascii := p.string()
		if ascii || utf8.ValidString(text) {
			return p.shared(text)
		}
		return goja.StringFromUTF16(units(text))
	case '{':
		return p.object()
	case '[':
		return p.array()
	case 't':
		return p.word("true", p.r.VM.ToValue(true))
	case 'f':
		return p.word("false", p.r.VM.ToValue(false))
	case 'n':
		return p.word("null", goja.Null())
	default:
		if c != '-' && !isDigit(c) {
			p.failUnexpected()
		}
		return p.number()
	}
}

func (p *parser) shared(text string) goja.Value {
	if p.recent == nil || text == "" || len(text) > 16 {
		return p.r.VM.ToValue(text)
	}
	slot := &p.recent[slotOf(text)]
	if slot.text != text {
		slot.text, slot.value = text, p.r.VM.ToValue(text)
	}
	return slot.value
}

// sharedName gives equal names one address, by which a map knows them without reading them.
func (p *parser) sharedName(name string) string {
	if p.recent == nil || name == "" {
		return name
	}
	slot := &p.recent[slotOf(name)].name
	if *slot != name {
		*slot = name
	}
	return *slot
}

func slotOf(text string) byte { return byte(len(text))*31 + text[0]*7 + text[len(text)-1] }

func (p *parser) word(word string, value goja.Value) goja.Value {
	for i := range len(word) {
		if p.peek() != word[i] {
			p.failUnexpected()
		}
		p.at++
	}
	return value
}

func (p *parser) open() {
	p.at++
	if p.depth++; p.member == nil && p.depth > nestingLimit(p.r) {
		p.needVM()
		checkDepth(p.r, p.depth)
	}
}

func (p *parser) close() {
	p.at++
	p.depth--
}

func (p *parser) object() goja.Value {
	p.open()
	var object *goja.Object
	start := len(p.names)
	build := func() {
		if object == nil {
			object = p.objects.New(p.names[start:], p.values[start:])
			p.names, p.values = p.names[:start], p.values[:start]
		}
	}
	for first := true; !first || p.next() != '}'; first = false {
		if p.next() != '"' {
			if first {
				p.failAt("Expected property name or '}' in JSON")
			}
			p.failAt("Expected double-quoted property name in JSON")
		}
		key, ascii := p.string()
		if p.next() != ':' {
			if first {
				p.failAt("Expected ':' after property name in JSON")
			}
			p.failUnexpected()
		}
		p.at++
		value := p.value()
		if ascii && object == nil && p.member == nil {
			p.names, p.values = append(p.names, p.sharedName(key)), append(p.values, value)
		} else {
			build()
			p.put(object, key, value)
		}
		if c := p.next(); c == '}' {
			break
		} else if c != ',' {
			p.failAt("Expected ',' or '}' after property value in JSON")
		}
		p.at++
	}
	p.close()
	build()
	return object
}

func (p *parser) put(object *goja.Object, key string, value goja.Value) {
	p.needVM()
	switch {
	case !utf8.ValidString(key):
		p.putByUnits(object, key, value)
	case p.member == nil || !p.member(object, key, value, p.depth):
		realm.Put(object, key, value)
	}
}

// putByUnits defines a property whose name has surrogates, which goja's API cannot spell.
func (p *parser) putByUnits(object *goja.Object, key string, value goja.Value) {
	p.r.Invoke(p.r.Intrinsic("Reflect").Get("set"), goja.Undefined(), object, goja.StringFromUTF16(units(key)), value)
}

func (p *parser) array() goja.Value {
	p.open()
	start := len(p.items)
	var ahead *scout
	long := p.at + longEnough
	defer func() {
		if ahead != nil {
			ahead.recall()
		}
	}()
	for first := true; !first || p.next() != ']'; first = false {
		if ahead == nil || !ahead.meet(p) {
			item := p.value()
			p.items = append(p.items, item)
		}
		end := p.at
		if c := p.next(); c == ']' {
			break
		} else if c != ',' {
			p.failAt("Expected ',' or ']' after array element in JSON")
		}
		if p.at++; p.at > long {
			ahead, long = p.sendScout(end), len(p.text)
		}
	}
	p.close()
	array := p.objects.NewArray(p.items[start:])
	p.items = p.items[:start]
	return array
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func (p *parser) digits(ifNone string) {
	if !isDigit(p.peek()) {
		p.failAt(ifNone)
	}
	for isDigit(p.peek()) {
		p.at++
	}
}

// smallNumbers belong to no VM, and spare ToValue its search through the types.
var smallNumbers = sync.OnceValue(func() *[256]goja.Value {
	vm, values := goja.New(), new([256]goja.Value)
	for n := range values {
		values[n] = vm.ToValue(n)
	}
	return values
})

func (p *parser) number() goja.Value {
	const exactDigits = 9
	start := p.at
	if p.peek() == '-' {
		p.at++
	}
	if p.peek() != '0' {
		p.digits("No number after minus sign in JSON")
	} else if p.at++; isDigit(p.peek()) {
		p.failUnexpected()
	}
	whole := p.at
	if p.peek() == '.' {
		p.at++
		p.digits("Unterminated fractional number in JSON")
	}
	if p.peek()|0x20 == 'e' {
		if p.at++; p.peek() == '+' || p.peek() == '-' {
			p.at++
		}
		p.digits("Exponent part is missing a number in JSON")
	}
	text := p.text[start:p.at]
	if p.at == whole && len(text) <= exactDigits && text != "-0" {
		n, _ := strconv.Atoi(text)
		if small := smallNumbers(); n >= 0 && n < len(small) {
			return small[n]
		}
		return p.r.VM.ToValue(n)
	}
	f, _ := strconv.ParseFloat(text, 64) // out of range gives an infinity, as it should
	return p.r.VM.ToValue(f)
}

// string reads a quoted string. One without escapes shares the text's memory.
func (p *parser) string() (text string, ascii bool) {
	p.buffer = p.buffer[:0]
	var seen byte
	for start := p.at + 1; ; start = p.at {
		end := start
		for text := p.text; end < len(text); end++ {
			c := text[end]
			if c == '"' || c == '\\' || c < ' ' {
				break
			}
			seen |= c
		}
		switch p.at = end; {
		case end == len(p.text):
			p.failAt("Unterminated string in JSON")
		case p.text[end] == '"':
			if p.at++; len(p.buffer) == 0 {
				return p.text[start:end], seen < utf8.RuneSelf
			}
			p.buffer = append(p.buffer, p.text[start:end]...)
			return string(p.buffer), seen < utf8.RuneSelf
		case p.text[end] < ' ':
			p.failAt("Bad control character in string literal in JSON")
		}
		c := p.escape()
		if c >= utf8.RuneSelf {
			seen |= utf8.RuneSelf
		}
		p.buffer = appendRune(append(p.buffer, p.text[start:end]...), c)
	}
}

func (p *parser) escape() rune {
	p.at++
	if i := strings.IndexByte(`"\/bfnrt`, p.peek()); i >= 0 {
		p.at++
		return rune("\"\\/\b\f\n\r\t"[i])
	}
	if p.peek() != 'u' {
		if c, _ := utf8.DecodeRuneInString(p.text[p.at:]); c > 0xff {
			p.failUnexpected()
		}
		p.failAt("Bad escaped character in JSON")
	}
	c := p.hex()
	if afterFirst := p.at; utf16.IsSurrogate(c) && strings.HasPrefix(p.text[p.at:], `\u`) {
		p.at++
		if pair := utf16.DecodeRune(c, p.hex()); pair != utf8.RuneError {
			return pair
		}
		p.at = afterFirst
	}
	return c
}

// hex reads the "u" and the four digits of an escape.
func (p *parser) hex() (c rune) {
	for range 4 {
		p.at++
		switch digit := p.peek(); {
		case isDigit(digit):
			c = c<<4 | rune(digit-'0')
		case digit|0x20 >= 'a' && digit|0x20 <= 'f':
			c = c<<4 | rune(digit|0x20-'a'+10)
		default:
			p.failAt("Bad Unicode escape in JSON")
		}
	}
	p.at++
	return c
}
