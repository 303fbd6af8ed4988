// Package wording puts the errors of goja in the words of V8, which scripts
// return, match on and search the web for.
package wording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/plain"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/program"
)

// A Mistake is an error as goja raised it.
type Mistake struct {
	Message string
	plain.Step
	// Function is the name of the one that was running.
	Function string
	// Before and After are the line on either side of the error's position, which V8 quotes from.
	Before, After string
	// Aggregate says that the error has a list of others.
	Aggregate bool
}

const nullish = "Cannot convert undefined or null to object"

// InV8 returns V8's message, or goja's where that is not known.
func (m Mistake) InV8() string {
	return cmp.Or(m.ofProperty(), m.ofPattern(), m.ofIteration(), m.ofCall(), m.ofOperator(), m.ofRegExp(), m.ofOthers(), m.Message)
}

func (m Mistake) ofProperty() string {
	if rest, ok := strings.CutPrefix(m.Message, "Cannot read property '"); ok && m.Action == plain.Read {
		return fmt.Sprintf("Cannot read properties of %s (reading '%s')", show(m.Object), rest[:max(strings.LastIndex(rest, "' of "), 0)])
	}
	if m.Action != plain.Write {
		return ""
	}
	key := leading(strings.TrimLeft(m.After, `['"`), program.IsNamePart)
	if m.Key != nil {
		key = show(m.Key)
	}
	switch text := goja.IsString(m.Object); {
	case m.Message == nullish:
		return fmt.Sprintf("Cannot set properties of %s (setting '%s')", show(m.Object), key)
	case text && strings.HasPrefix(m.Message, "Receiver is not an object"):
		return fmt.Sprintf("Cannot create property '%s' on string '%s'", key, m.Object)
	case m.Message != "" && !strings.HasPrefix(m.Message, "Cannot assign to read only"):
		return ""
	case text:
		return fmt.Sprintf("Cannot assign to read only property '%s' of string '%s'", key, m.Object)
	}
	return fmt.Sprintf("Cannot assign to read only property '%s' of object '%s'", key, show(m.Object))
}

func (m Mistake) ofPattern() string {
	if m.Message != "Value is not object coercible" {
		return ""
	}
	if m.Action != plain.TakeApart {
		return "undefined is not iterable"
	}
	value := show(m.Object)
	source, start := m.operand()
	start, awaited := strings.CutSuffix(start, "await ")
	pattern, assigned := strings.CutSuffix(strings.TrimSpace(start), "=")
	pattern = strings.TrimSpace(pattern)
	if awaited {
		source = unnamed
	}
	switch open := openingBracket(pattern); {
	case !assigned: // a parameter, whose function is where the position is
		_, pattern, _ = strings.Cut(m.After, "{")
		source = describe(m.Object)
	case open < 0: // it starts on an earlier line
		pattern = ""
	case strings.Contains(pattern[open+1:], "{"): // any of its levels may be at fault
		pattern, source = "", describe(m.Object)
	default:
		pattern = pattern[open+1:]
	}
	if key := leading(strings.TrimSpace(pattern), program.IsNamePart); key != "" {
		return fmt.Sprintf("Cannot destructure property '%s' of '%s' as it is %s.", key, source, value)
	}
	return fmt.Sprintf("Cannot destructure '%s' as it is %s.", source, value)
}

func (m Mistake) ofIteration() string {
	iterates := m.Action == plain.Iterate || m.Action == plain.Native && (m.Function == "from" || strings.HasPrefix(m.Function, "all"))
	if m.Object == nil || m.Message != "object is not iterable" && (m.Message != nullish || !iterates) {
		return ""
	}
	operand, start := m.operand()
	callee, called := strings.CutSuffix(operand, "(...)")
	switch walked := strings.HasSuffix(start, " of ") || strings.HasSuffix(start, "..."); {
	case m.Action != plain.Iterate, strings.HasSuffix(start, "] of "):
	case walked && called:
		return callee + " is not a function or its return value is not iterable"
	case walked, strings.HasSuffix(strings.TrimSpace(start), "=") && operand == leading(operand, program.IsNamePart):
		return operand + " is not iterable"
	}
	return describe(m.Object) + " is not iterable (cannot read property Symbol(Symbol.iterator))"
}

func (m Mistake) ofCall() string {
	value, refused := cutAnyPrefix(m.Message, "Value is not an object: ", "Value is not callable: ", "Not a function: ", "Object has no member '", "Value is not a constructor")
	value = strings.Replace(value, "[object Object]", "#<Object>", 1)
	class := strings.TrimSpace(strings.TrimPrefix(m.After, "new"))
	switch {
	case m.Message == "Class constructor cannot be invoked without 'new'":
		callee, _ := operandBefore(m.Before)
		return "Class constructor " + callee[strings.LastIndexByte(callee, '.')+1:] + " cannot be invoked without 'new'"
	case !refused, m.Action == plain.LookIn, m.Action == plain.Classify:
		return ""
	case m.Function == "fromEntries", strings.HasPrefix(class, "Map("):
		return "Iterator value " + value + " is not an entry object"
	case strings.HasPrefix(class, "Promise("):
		return "Promise resolver " + value + " is not a function"
	case m.Action == plain.Native && takesCallback(m.Function):
		return show(m.Object) + " is not a function"
	case strings.HasPrefix(m.After, "new "):
		return cmp.Or(leading(class, isPathPart), unnamed) + " is not a constructor"
	case strings.HasPrefix(m.After, "("):
		callee, _ := operandBefore(m.Before)
		return callee + " is not a function"
	}
	return ""
}

func takesCallback(method string) bool {
	return strings.HasPrefix(method, "find") ||
		slices.Contains([]string{"every", "filter", "flatMap", "forEach", "map", "reduce", "reduceRight", "some"}, method)
}

func (m Mistake) ofOperator() string {
	primitive := strings.HasPrefix(m.Message, "Value is not an object: ")
	switch {
	case m.Action == plain.LookIn && primitive:
		return fmt.Sprintf("Cannot use 'in' operator to search for '%s' in %s", show(m.Key), show(m.Object))
	case m.Action == plain.Classify && primitive:
		return "Right-hand side of 'instanceof' is not an object"
	case m.Action == plain.Extend && m.Message == "Class extends value is not a constructor or null":
		return "Class extends value " + show(m.Object) + " is not a constructor or null"
	case strings.HasPrefix(m.Message, "Expecting a function in instanceof check"):
		return "Right-hand side of 'instanceof' is not callable"
	}
	return ""
}

func (m Mistake) ofRegExp() string {
	if !strings.HasPrefix(m.Message, "Invalid regular expression (regexp2): ") {
		return ""
	}
	_, rest, _ := strings.Cut(m.Message, "(error parsing regexp: ")
	problem, pattern, _ := strings.Cut(rest, " in `")
	for _, known := range [...][2]string{
		{"missing closing )", "Unterminated group"},
		{"unexpected )", "Unmatched ')'"},
		{"unterminated [] set", "Unterminated character class"},
		{"repetition operator", "Nothing to repeat"},
		{"invalid repeat count", "numbers out of order in {} quantifier"},
		{"range in reverse order", "Range out of order in character class"},
		{`\ at end of pattern`, `\ at end of pattern`},
		{"unrecognized grouping construct", "Invalid group"},
		{"duplicate capture group name", "Duplicate capture group name"},
		{"unknown unicode category", "Invalid property name"},
	} {
		if strings.Contains(problem, known[0]) {
			problem = known[1]
		}
	}
	return fmt.Sprintf("Invalid regular expression: /%s/: %s", strings.TrimSuffix(pattern, "`))"), problem)
}

func (m Mistake) ofOthers() string {
	native := m.Action == plain.Native
	switch name := leading(m.After, program.IsNamePart); {
	case m.Message == "Cannot access a variable before initialization" && name != "":
		return fmt.Sprintf("Cannot access '%s' before initialization", name)
	case m.Message == "" && m.Aggregate && m.Action != plain.Construct && m.Before+m.After == "":
		return "All promises were rejected"
	case m.Message == "Invalid count value" && native:
		return m.Message + ": " + show(m.Object)
	case m.Function == "BigInt" && native && goja.IsNumber(m.Object):
		return "The number " + show(m.Object) + " cannot be converted to a BigInt because it is not an integer"
	case strings.HasPrefix(m.Message, "Could not convert &{"):
		return "Cannot convert object to primitive value"
	}
	switch m.Message {
	case "No initial value":
		return "Reduce of empty array with no initial value"
	case "Malformed URI":
		return "URI malformed"
	case "RegExp doesn't have global flag set":
		return "String.prototype.matchAll called with a non-global RegExp argument"
	case "toFixed() precision must be between 0 and 100":
		return "toFixed() digits argument must be between 0 and 100"
	}
	return ""
}

// show quotes a value, without running any code of the script's.
func show(value goja.Value) string {
	object, ok := value.(*goja.Object)
	switch {
	case !ok:
		return fmt.Sprint(value)
	case object.ClassName() == "Array":
		return "[object Array]"
	}
	return "#<Object>"
}

// describe gives a value's type, and then the value unless it is an object.
func describe(value goja.Value) string {
	switch {
	case goja.IsUndefined(value):
		return "undefined"
	case goja.IsNull(value):
		return "object null"
	case goja.IsNumber(value):
		return "number " + show(value)
	case plain.IsBoolean(value):
		return "boolean " + show(value)
	}
	return "object"
}

func cutAnyPrefix(text string, prefixes ...string) (rest string, found bool) {
	for _, prefix := range prefixes {
		if rest, found = strings.CutPrefix(text, prefix); found {
			break
		}
	}
	return rest, found
}
