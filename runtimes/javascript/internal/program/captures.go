package program

import (
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

// globals tells which names are surely global, without working out scopes: a name
// that is only ever called, or stands before a dot, is declared nowhere.
type globals struct {
	otherwise map[unistring.String]int // how often each name is written in any other way
	hasWith   bool
}

// countName sees every struct of the tree.
func (g *globals) countName(v reflect.Value) {
	if v.Type() == reflect.TypeFor[ast.Identifier]() {
		if g.otherwise == nil {
			g.otherwise = map[unistring.String]int{}
		}
		g.otherwise[v.Addr().Interface().(*ast.Identifier).Name]++
	}
}

// countUse sees every node, after its parts.
func (g *globals) countUse(node any) {
	var used ast.Expression
	switch n := node.(type) {
	case *ast.CallExpression:
		used = n.Callee
	case *ast.DotExpression:
		used = n.Left
	case *ast.WithStatement:
		g.hasWith = true
	}
	if name, ok := used.(*ast.Identifier); ok {
		g.otherwise[name.Name]--
	}
}

// capturesNothing reports that a function is a simple expression of its own parameters and of globals.
func (g *globals) capturesNothing(arrow *ast.ArrowFunctionLiteral) bool {
	body, ok := arrow.Body.(*ast.ExpressionBody)
	if !ok || g.hasWith || arrow.ParameterList.Rest != nil {
		return false
	}
	var parameters []unistring.String
	for _, parameter := range arrow.ParameterList.List {
		name, ok := parameter.Target.(*ast.Identifier)
		if !ok || parameter.Initializer != nil {
			return false
		}
		parameters = append(parameters, name.Name)
	}
	return g.closed(parameters, body.Expression)
}

func (g *globals) closed(parameters []unistring.String, nodes ...ast.Expression) bool {
	for _, node := range nodes {
		var parts []ast.Expression
		switch n := node.(type) {
		case *ast.StringLiteral, *ast.NumberLiteral:
		case *ast.Identifier:
			if !slices.Contains(parameters, n.Name) && (g.otherwise[n.Name] != 0 || n.Name == "arguments" || strings.HasPrefix(n.Name.String(), "<")) {
				return false
			}
		case *ast.TemplateLiteral:
			if parts = n.Expressions; n.Tag != nil {
				return false
			}
		case *ast.DotExpression:
			parts = []ast.Expression{n.Left}
		case *ast.CallExpression:
			parts = append([]ast.Expression{n.Callee}, n.ArgumentList...)
		case *ast.BinaryExpression:
			parts = []ast.Expression{n.Left, n.Right}
		case *ast.ConditionalExpression:
			parts = []ast.Expression{n.Test, n.Consequent, n.Alternate}
		default:
			return false
		}
		if !g.closed(parameters, parts...) {
			return false
		}
	}
	return true
}
