package program

import (
	"fmt"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// keepRegExp has a literal that goes straight into a search made once, and not
// each time that it is reached, which costs more than a short search. Each use
// starts at lastIndex 0, as a new one would. Only a method of the script's own, of
// the same name, can tell: it gets one object each time, with HookSearch's methods.
func (w *rewriter) keepRegExp(call *ast.CallExpression) {
	method, ok := call.Callee.(*ast.DotExpression)
	if !ok || len(call.ArgumentList) == 0 {
		return
	}
	place, stateful := &call.ArgumentList[0], "y"
	switch method.Identifier.Name {
	case "test", "exec":
		place, stateful = &method.Left, "gy"
	case "match", "replace", "replaceAll", "search", "split":
	default:
		return
	}
	literal, ok := (*place).(*ast.RegExpLiteral)
	if !ok || strings.ContainsAny(literal.Flags, stateful) {
		return
	}
	replaces := strings.HasPrefix(method.Identifier.Name.String(), "replace")
	if (replaces || method.Identifier.Name == "test") && !strings.Contains(literal.Flags, "u") {
		*place = hook(HookSearch, literal.Idx, literal)
	}
	kept := w.keep(place)
	if strings.Contains(literal.Flags, "g") {
		// A method of the script's own, of the same name, may have moved it.
		lastIndex := &ast.DotExpression{Left: *place, Identifier: ast.Identifier{Name: "lastIndex", Idx: literal.Idx}}
		rewind := &ast.AssignExpression{Operator: token.ASSIGN, Left: lastIndex, Right: &ast.NumberLiteral{Idx: literal.Idx, Value: int64(0)}}
		*place = &ast.SequenceExpression{Sequence: []ast.Expression{rewind, kept}}
	}
	if replaces && w.own && len(call.ArgumentList) == 2 {
		w.replacers = append(w.replacers, &call.ArgumentList[1])
	}
}

// keep has an expression evaluated when it is first reached, and not again.
// It returns the variable that holds the value.
func (w *rewriter) keep(place *ast.Expression) *ast.Identifier {
	value := *place
	name := unistring.String(fmt.Sprintf("<kept %d>", len(w.kept)))
	variable := func() *ast.Identifier { return &ast.Identifier{Name: name, Idx: value.Idx0()} }
	w.kept = append(w.kept, &ast.Binding{Target: variable()})
	*place = &ast.BinaryExpression{
		Operator: token.LOGICAL_OR, Left: variable(),
		Right: &ast.AssignExpression{Operator: token.ASSIGN, Left: variable(), Right: value},
	}
	return variable()
}

// declareKept adds the variables to the function around the code. It first
// keeps the replacers that would be the same function each time.
func (w *rewriter) declareKept(tree *ast.Program) {
	for _, place := range w.replacers {
		if arrow, ok := (*place).(*ast.ArrowFunctionLiteral); ok && w.capturesNothing(arrow) {
			// In a sequence it does not take the variable's name.
			*place = &ast.SequenceExpression{Sequence: []ast.Expression{literal("", arrow.Idx0()), arrow}}
			w.keep(place)
		}
	}
	if len(w.kept) > 0 {
		outer := tree.Body[0].(*ast.ExpressionStatement).Expression.(*ast.FunctionLiteral)
		outer.DeclarationList = append(outer.DeclarationList, &ast.VariableDeclaration{Var: outer.Function, List: w.kept})
	}
}
