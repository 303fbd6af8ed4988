package wording

import (
	"strings"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/program"
)

const unnamed = "(intermediate value)"

func isPathPart(c rune) bool { return program.IsNamePart(c) || c == '.' || c == '#' }

// leading returns the start of code, as far as its characters pass a test.
func leading(code string, test func(rune) bool) string {
	return code[:len(code)-len(strings.TrimLeftFunc(code, test))]
}

// operand returns the expression whose last step is at the mistake, and the code before it.
func (m Mistake) operand() (operand, start string) {
	step := leading(m.After, isPathPart)
	if step == "" && strings.HasPrefix(m.After, "(") {
		step = "()"
	} else if end := strings.IndexByte(m.After, ']'); step == "" && strings.HasPrefix(m.After, "[") && end > 0 {
		step = m.After[:end+1]
	}
	return operandBefore(m.Before + step)
}

// operandBefore returns the chain of names, indexes and calls that code ends
// in, with each call's arguments left out, and the code before that.
func operandBefore(code string) (operand, start string) {
	for {
		rest := strings.TrimRightFunc(code, isPathPart)
		if strings.HasSuffix(rest, "?") && strings.HasPrefix(code[len(rest):], ".") {
			operand, code = "?"+code[len(rest):]+operand, rest[:len(rest)-1]
			continue
		}
		operand, code = code[len(rest):]+operand, rest
		open := openingBracket(code)
		if open < 0 || code[open] == '{' || operand != "" && !strings.ContainsAny(operand[:1], ".?([") {
			break
		}
		if code[open] == '(' {
			operand = "(...)" + operand
		} else {
			operand = code[open:] + operand
		}
		code = code[:open]
	}
	if rest, spread := strings.CutPrefix(operand, "..."); spread {
		operand, code = rest, code+"..."
	}
	if operand == "" || operand[0] == '.' {
		return unnamed + operand, code
	}
	return operand, code
}

// openingBracket returns the index of the partner of the bracket that code ends in, or -1.
func openingBracket(code string) int {
	depth := 0
	for i := len(code) - 1; i >= 0; i-- {
		switch code[i] {
		case ')', ']', '}':
			depth++
		case '(', '[', '{':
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
