package intl

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"github.com/clipperhouse/uax29/v2/sentences"
	"github.com/clipperhouse/uax29/v2/words"
	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

type segmentIterator interface {
	Next() bool
	Value() string
}

func (e *env) segments(granularity, text string) segmentIterator {
	switch granularity {
	case "word":
		if strings.ContainsFunc(text, needsDictionary) {
			e.unsupported("splitting Chinese, Japanese, Thai, Lao, Khmer or Burmese text into words", "use the granularity grapheme or sentence")
		}
		return words.FromString(text)
	case "sentence":
		return sentences.FromString(text)
	}
	return graphemes.FromString(text)
}

func needsDictionary(r rune) bool {
	return r > unicode.MaxLatin1 &&
		unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

func isWordLike(segment string) bool {
	return strings.HasPrefix(segment, "__") || strings.ContainsFunc(segment, func(r rune) bool { return unicode.In(r, unicode.L, unicode.Nd, unicode.Nl) })
}

func (e *env) segmenterMethods(l locale, o options) realm.Funcs {
	granularity := o.oneOf("granularity", "grapheme", "word", "sentence")
	return realm.Funcs{
		// cursor returns a function that gives one segment a call, and then undefined.
		"cursor": func(call goja.FunctionCall) goja.Value {
			input := call.Argument(0).ToString().(goja.String)
			segments, end := e.segments(granularity, input.String()), 0
			return e.VM.ToValue(func(goja.FunctionCall) goja.Value {
				if !segments.Next() {
					return goja.Undefined()
				}
				start := end
				for _, r := range segments.Value() {
					end += utf16.RuneLen(r)
				}
				pairs := []any{"segment", input.Substring(start, end), "index", start, "input", input}
				if granularity == "word" {
					pairs = append(pairs, "isWordLike", isWordLike(segments.Value()))
				}
				return e.record(pairs...)
			})
		},
		"resolvedOptions": e.resolved("locale", l.name, "granularity", granularity),
	}
}
