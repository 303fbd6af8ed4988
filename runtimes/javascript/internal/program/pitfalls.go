package program

import (
	"errors"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
)

var errChain = errors.New("an optional chain would leave values on goja's stack")

// pitfalls is the code that goja compiles without complaint and then runs
// wrongly, and that esbuild can put in other words.
type pitfalls struct {
	brokenChain bool
	blocks      []blockFunction
}

// A blockFunction is declared in a block, and in sloppy code lives on after it.
type blockFunction struct {
	name  string
	block ast.Node
}

func (p *pitfalls) note(node any) {
	switch n := node.(type) {
	case *ast.CallExpression:
		// goja pushes a value before the callee of f(...args) and of f()(), which a chain that ends early never pops.
		callee := n.Callee
		if optional, ok := callee.(*ast.Optional); ok {
			callee = optional.Expression
		}
		_, twice := callee.(*ast.CallExpression)
		if twice && inOptionalChain(callee) || slices.ContainsFunc(n.ArgumentList, isSpread) && inOptionalChain(n.Callee) {
			p.brokenChain = true
		}
	case *ast.BlockStatement:
		p.noteFunctions(n, n.List)
	case *ast.TryStatement:
		p.noteFunctions(n.Body, n.Body.List)
		if n.Catch != nil {
			p.noteFunctions(n.Catch.Body, n.Catch.Body.List)
		}
	case *ast.SwitchStatement:
		for _, clause := range n.Body {
			p.noteFunctions(n, clause.Consequent)
		}
	}
}

func (p *pitfalls) noteFunctions(block ast.Node, statements []ast.Statement) {
	for _, statement := range statements {
		if declaration, ok := statement.(*ast.FunctionDeclaration); ok {
			p.blocks = append(p.blocks, blockFunction{declaration.Function.Name.Name.String(), block})
		}
	}
}

// leaksFunction reports whether code has the name of a block's function outside that block.
func (p *pitfalls) leaksFunction(code string) bool {
	return slices.ContainsFunc(p.blocks, func(f blockFunction) bool {
		outside := code[:f.block.Idx0()] + " " + code[min(int(f.block.Idx1())-1, len(code)):]
		return slices.Contains(strings.FieldsFunc(outside, func(c rune) bool { return !IsNamePart(c) }), f.name)
	})
}

// hideConstant keeps goja from dropping a branch that never runs. It would still
// fill in the jump of a break in there, on top of some other instruction.
func hideConstant(test *ast.Expression) {
	if mayBeConstant(*test) {
		*test = &ast.SequenceExpression{Sequence: []ast.Expression{*test}}
	}
}

func mayBeConstant(node ast.Expression) bool {
	switch n := node.(type) {
	case *ast.BooleanLiteral, *ast.NumberLiteral, *ast.StringLiteral, *ast.NullLiteral:
		return true
	case *ast.UnaryExpression:
		return mayBeConstant(n.Operand)
	case *ast.BinaryExpression:
		return mayBeConstant(n.Left)
	}
	return isName(node, "undefined")
}
