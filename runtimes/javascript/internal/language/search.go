package language

import (
	"slices"
	"strings"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/plain"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// searches is what the searches of one realm share.
type searches struct {
	r         *realm.Realm
	prototype *goja.Object
	exec      goja.Value // goja's own, or nil if it was gone already
	runes     []rune     // room for the text of the next search
}

// A search is test and replace for one regular expression literal. It runs
// goja's compiled pattern, without the copy of the text and the dozen small
// lists that goja makes for each call, and leaves all that is unusual to goja.
type search struct {
	*searches
	literal *goja.Object
	pattern *regexp2.Regexp
	groups  int // the whole match is one
	global  bool
}

// searchHook returns a twin of a literal, with a search's methods as its own.
func searchHook(r *realm.Realm) *goja.Object {
	shared := &searches{r: r, prototype: prototypeOf(r, "RegExp")}
	if exec := shared.prototype.Get("exec"); realm.IsNative(exec) {
		shared.exec = exec
	}
	return r.Func("search", func(call goja.FunctionCall) goja.Value {
		literal := call.Argument(0).ToObject(r.VM)
		pattern := plain.Pattern(literal)
		if pattern == nil || !shared.usual() {
			return literal
		}
		s := &search{searches: shared, literal: literal, pattern: pattern, groups: len(pattern.GetGroupNumbers()), global: literal.Get("global").ToBoolean()}
		for group := 1; group < s.groups; group++ {
			if pattern.GroupNameFromNumber(group) != "" {
				return literal
			}
		}
		twin, err := r.VM.New(r.Intrinsic("RegExp"), literal)
		realm.Rethrow(err)
		if !s.global { // whose test must move the twin's lastIndex
			realm.PutHidden(twin, "test", r.VM.ToValue(s.test))
		}
		realm.Rethrow(twin.DefineDataPropertySymbol(goja.SymReplace, r.VM.ToValue(s.replace), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
		return twin
	})
}

// usual reports that nothing has put itself in the way of every match.
func (s *searches) usual() bool {
	return s.exec != nil && s.exec.SameAs(s.prototype.Get("exec"))
}

// find calls found for each match, until that returns false.
func (s *search) find(text goja.String, found func(regexp2.MatchView) bool) (ascii bool) {
	s.runes, ascii = plain.Units(s.runes, text)
	if err := s.pattern.FindRunesMatches(s.runes, 0, found); err != nil {
		s.r.Throw("RangeError", "", "%v", err)
	}
	return ascii
}

func (s *search) test(call goja.FunctionCall) goja.Value {
	text, ok := call.Argument(0).(goja.String)
	if !ok || !s.usual() {
		return s.r.Invoke(s.literal.Get("test"), s.literal, call.Arguments...)
	}
	matched := false
	s.find(text, func(regexp2.MatchView) bool {
		matched = true
		return false
	})
	return s.r.VM.ToValue(matched)
}

// A span is where a group matched. One that did not starts at -1.
type span struct{ start, end int }

func (s *search) replace(call goja.FunctionCall) goja.Value {
	text, ok := call.Argument(0).(goja.String)
	fixed, isFixed := call.Argument(1).(goja.String)
	replacer, isFunction := direct(call.Argument(1))
	if !ok || !s.usual() || !isFunction && (!isFixed || strings.Contains(fixed.String(), "$")) {
		return s.r.Invoke(s.literal.GetSymbol(goja.SymReplace), s.literal, call.Arguments...)
	}
	groups := 1
	if isFunction {
		groups = s.groups
	}
	spans := make([]span, 0, 8)
	ascii := s.find(text, func(match regexp2.MatchView) bool {
		for group := range groups {
			start, length, matched := match.GroupRange(group)
			if !matched {
				start = -1
			}
			spans = append(spans, span{start, start + length})
		}
		return s.global
	})
	if len(spans) == 0 {
		return text
	}
	var result goja.StringBuilder
	if room := text.Length() + text.Length()/8; ascii {
		result.Grow(room)
	} else {
		result.LikelyUnicode(room)
	}
	done := 0
	for match := range slices.Chunk(spans, groups) {
		if isFunction {
			fixed = s.ask(replacer, text, match)
		}
		result.WriteSubstring(text, done, match[0].start)
		result.WriteString(fixed)
		done = match[0].end
	}
	result.WriteSubstring(text, done, text.Length())
	return plain.Narrow(result.String())
}

// ask returns what a replacer gives for a match.
func (s *search) ask(replacer func(goja.FunctionCall) goja.Value, text goja.String, match []span) goja.String {
	args := make([]goja.Value, 0, len(match)+2)
	for _, group := range match {
		if group.start < 0 {
			args = append(args, goja.Undefined())
		} else {
			args = append(args, text.Substring(group.start, group.end))
		}
	}
	answer := replacer(goja.FunctionCall{This: goja.Undefined(), Arguments: append(args, s.r.VM.ToValue(match[0].start), text)})
	if text, ok := answer.(goja.String); ok {
		return text
	}
	return s.r.Invoke(prototypeOf(s.r, "String").Get("concat"), s.r.VM.ToValue(""), answer).(goja.String)
}
