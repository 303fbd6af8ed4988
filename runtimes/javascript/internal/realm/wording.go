package realm

import (
	"fmt"
	"strings"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/program"
)

// reword returns V8's message for one of goja's. V8 quotes the code at fault,
// so before and after are the line on either side of the error's position.
func reword(message, before, after string) string {
	name := after[:len(after)-len(strings.TrimLeftFunc(after, program.IsNamePart))]
	isCall := strings.HasPrefix(after, "(")

	if rest, ok := strings.CutPrefix(message, "Cannot read property '"); ok {
		if i := strings.LastIndex(rest, "' of "); i >= 0 {
			return fmt.Sprintf("Cannot read properties of %s (reading '%s')", nullishName(before), rest[:i])
		}
	}
	switch {
	case isCall && hasAnyPrefix(message, "Object has no member '", "Value is not an object: ", "Not a function: ", "Value is not callable"):
		return operandBefore(before) + " is not a function"
	case message == "Cannot access a variable before initialization" && name != "":
		return fmt.Sprintf("Cannot access '%s' before initialization", name)
	case name == "new" && hasAnyPrefix(message, "Value is not a constructor", "Value is not an object: "):
		if class, _, ok := strings.Cut(after[len("new"):], "("); ok && strings.TrimSpace(class) != "" {
			return strings.TrimSpace(class) + " is not a constructor"
		}
	case message == "Cannot convert undefined or null to object" && strings.HasSuffix(before, ".") && name != "" && isAssignment(after[len(name):]):
		return fmt.Sprintf("Cannot set properties of undefined (setting '%s')", name)
	case message == "object is not iterable", message == "Cannot convert undefined or null to object":
		operand := after[:len(after)-len(strings.TrimLeftFunc(after, isPathPart))]
		start := strings.TrimRightFunc(before, isPathPart)
		operand = before[len(start):] + operand
		if rest, spread := strings.CutPrefix(operand, "..."); !isCall && rest != "" && (spread || strings.HasSuffix(start, " of ")) {
			return rest + " is not iterable"
		}
	case message == "Value is not object coercible":
		return "Cannot destructure a value that is undefined or null"
	case message == "No initial value":
		return "Reduce of empty array with no initial value"
	case message == "Malformed URI":
		return "URI malformed"
	case message == "RegExp doesn't have global flag set":
		return "String.prototype.matchAll called with a non-global RegExp argument"
	case strings.HasPrefix(message, "Could not convert &{"):
		return "Cannot convert object to primitive value"
	case strings.HasPrefix(message, "Invalid regular expression (regexp2): "):
		if _, problem, ok := strings.Cut(message, "(error parsing regexp: "); ok {
			problem, pattern, _ := strings.Cut(problem, " in `")
			return fmt.Sprintf("Invalid regular expression: /%s/: %s", strings.TrimSuffix(pattern, "`))"), problem)
		}
	}
	return message
}

func isAssignment(code string) bool {
	return strings.HasPrefix(strings.TrimSpace(code), "=")
}

// nullishName guesses which value was read from, since goja says "undefined" of
// null too. It is null for certain after a match that failed.
func nullishName(before string) string {
	operand := operandBefore(strings.TrimRight(before, ".["))
	if operand == "null" || strings.HasSuffix(operand, ".match(...)") || strings.HasSuffix(operand, ".exec(...)") {
		return "null"
	}
	return "undefined"
}

func isPathPart(c rune) bool { return program.IsNamePart(c) || c == '.' || c == '#' }

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// operandBefore returns the chain of names, indexes and calls that code ends
// in, with each call's arguments left out.
func operandBefore(code string) string {
	var operand string
	for {
		rest := strings.TrimRightFunc(code, isPathPart)
		if strings.HasSuffix(rest, "?") && strings.HasPrefix(code[len(rest):], ".") {
			operand, code = "?"+code[len(rest):]+operand, rest[:len(rest)-1]
			continue
		}
		operand, code = code[len(rest):]+operand, rest
		open := openingBracket(code)
		if open < 0 || operand != "" && !strings.ContainsAny(operand[:1], ".?([") {
			break
		}
		if code[open] == '(' {
			operand = "(...)" + operand
		} else {
			operand = code[open:] + operand
		}
		code = code[:open]
	}
	operand = strings.TrimPrefix(operand, "...")
	if operand == "" || operand[0] == '.' {
		return "(intermediate value)" + operand
	}
	return operand
}

// openingBracket returns the index of the partner of the bracket that code ends in, or -1.
func openingBracket(code string) int {
	depth := 0
	for i := len(code) - 1; i >= 0; i-- {
		switch code[i] {
		case ')', ']':
			depth++
		case '(', '[':
			if depth--; depth == 0 {
				return i
			}
		}
		if depth <= 0 {
			break
		}
	}
	return -1
}
