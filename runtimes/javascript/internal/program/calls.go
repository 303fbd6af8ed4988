package program

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
)

// PlainRegExp reports whether goja runs a pattern correctly as it is. It lacks
// the flags d and v, and without u it misses matches of surrogates.
func PlainRegExp(pattern, flags string) bool {
	if strings.ContainsAny(flags, "dv") {
		return false
	}
	return strings.Contains(flags, "u") || !strings.Contains(pattern, `\ud`) && !strings.Contains(pattern, `\uD`) &&
		// Half a pair reaches Go as U+FFFD.
		!strings.ContainsFunc(pattern, func(c rune) bool { return c >= '\uFFFD' })
}

// regExpCall redirects a call of RegExp to HookRegExp.
func regExpCall(callee ast.Expression, args []ast.Expression, at file.Idx) ast.Expression {
	if !isName(callee, "RegExp") || len(args) == 0 || slices.ContainsFunc(args, isSpread) {
		return nil
	}
	return hook(HookRegExp, at, append([]ast.Expression{callee}, args...)...)
}

// guardMethod passes the text that a method searches through a hook.
func guardMethod(call *ast.CallExpression) {
	method, ok := call.Callee.(*ast.DotExpression)
	if !ok || len(call.ArgumentList) != 1 || isSpread(call.ArgumentList[0]) {
		return
	}
	switch method.Identifier.Name {
	case "test":
		if _, literal := method.Left.(*ast.RegExpLiteral); literal { // it starts anew each time
			return
		}
		fallthrough
	case "exec":
		call.ArgumentList[0] = hook(HookText, call.LeftParenthesis, call.ArgumentList[0])
	case "matchAll":
		hookOperand(HookText, &method.Left)
	}
}

func guardDate(class ast.Expression, args []ast.Expression) {
	if isName(class, "Date") && len(args) == 1 && !isSpread(args[0]) {
		args[0] = hook(HookDate, class.Idx0(), class, args[0])
	}
}

// powerCall redirects ** to HookPower, but for what goja gets right: a square, a root, and a constant such as 2 ** 32.
func powerCall(n *ast.BinaryExpression) ast.Expression {
	base, exponent := spelling(n.Left), spelling(n.Right)
	whole := exponent != "" && !strings.Contains(exponent, ".")
	if n.Operator != token.EXPONENT || exponent == "2" || exponent == "0.5" || base == "2" && whole {
		return nil
	}
	return hook(HookPower, n.Idx0(), n.Left, n.Right)
}

// spellOutPower has x **= y give what x ** y gives, where x is a variable.
func spellOutPower(n *ast.AssignExpression) {
	if name, ok := n.Left.(*ast.Identifier); ok && n.Operator == token.EXPONENT {
		n.Operator, n.Right = token.ASSIGN, hook(HookPower, name.Idx, name, n.Right)
	}
}

// spelling returns a number as it is written, or "" for any other expression.
func spelling(node ast.Expression) string {
	if number, ok := node.(*ast.NumberLiteral); ok {
		return number.Literal
	}
	return ""
}

func isName(node ast.Expression, name string) bool {
	identifier, ok := node.(*ast.Identifier)
	return ok && identifier.Name.String() == name
}

func isSpread(node ast.Expression) bool {
	_, ok := node.(*ast.SpreadElement)
	return ok
}
