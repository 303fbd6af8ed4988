package program

import (
	"fmt"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// keepRegExp has a literal that goes straight into a search made once, and not
// each time that it is reached, which costs more than a short search. Without
// the flags g and y it holds no state, so the script cannot tell.
func (w *rewriter) keepRegExp(call *ast.CallExpression) {
	method, ok := call.Callee.(*ast.DotExpression)
	if !ok || len(call.ArgumentList) == 0 {
		return
	}
	var place *ast.Expression
	switch method.Identifier.Name {
	case "test", "exec":
		place = &method.Left
	case "match", "replace", "search", "split":
		place = &call.ArgumentList[0]
	default:
		return
	}
	literal, ok := (*place).(*ast.RegExpLiteral)
	if !ok || strings.ContainsAny(literal.Flags, "gy") {
		return
	}
	name := unistring.String(fmt.Sprintf("<regexp %d>", len(w.kept)))
	variable := func() *ast.Identifier { return &ast.Identifier{Name: name, Idx: literal.Idx} }
	w.kept = append(w.kept, &ast.Binding{Target: variable()})
	*place = &ast.BinaryExpression{
		Operator: token.LOGICAL_OR, Left: variable(),
		Right: &ast.AssignExpression{Operator: token.ASSIGN, Left: variable(), Right: literal},
	}
}

// declareKept adds the variables to the function around the code.
func (w *rewriter) declareKept(tree *ast.Program) {
	if len(w.kept) > 0 {
		outer := tree.Body[0].(*ast.ExpressionStatement).Expression.(*ast.FunctionLiteral)
		outer.DeclarationList = append(outer.DeclarationList, &ast.VariableDeclaration{Var: outer.Function, List: w.kept})
	}
}
