package console

import (
	"math"
	"strings"

	"github.com/dop251/goja"
)

// formatPrimitives is util.format for the common case: primitives, and placeholders
// that need no conversion. For all else, ok is false.
func formatPrimitives(args []goja.Value) (text string, ok bool) {
	if len(args) == 0 {
		return "", true
	}
	for _, arg := range args {
		switch arg.(type) {
		case *goja.Object, *goja.Symbol:
			return "", false
		}
	}
	template, args := word(args[0]), args[1:]
	if len(args) == 0 {
		return template, true
	}
	var b strings.Builder
	for {
		before, after, found := strings.Cut(template, "%")
		b.WriteString(before)
		if !found {
			break
		}
		if len(args) == 0 || !takesAsItIs(after, args[0]) {
			return "", false
		}
		b.WriteString(word(args[0]))
		template, args = after[1:], args[1:]
	}
	for _, arg := range args {
		b.WriteByte(' ')
		b.WriteString(word(arg))
	}
	return b.String(), true
}

func takesAsItIs(placeholder string, arg goja.Value) bool {
	return strings.HasPrefix(placeholder, "s") || strings.HasPrefix(placeholder, "d") && goja.IsNumber(arg)
}

func word(primitive goja.Value) string {
	text := primitive.String()
	switch {
	case goja.IsBigInt(primitive):
		return text + "n"
	case text == "0" && goja.IsNumber(primitive) && math.Signbit(primitive.ToFloat()):
		return "-0"
	}
	return text
}
