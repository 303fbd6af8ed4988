package program

import (
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"
)

// The globals that rewritten code calls. No script can spell them as variables.
const (
	// HookError returns its argument, after giving an error V8's stack and wording.
	HookError = "<error>"
	// HookThrow returns its argument, after noting the place from which it is thrown.
	HookThrow = "<throw>"
	// HookRegExp takes (RegExp, pattern, flags), and also knows the flags d and v.
	HookRegExp = "<regexp>"
	// HookLastMatch, once read, keeps RegExp.$1 and its like up to date, which slows every match.
	HookLastMatch = "<last match>"
)

// rewrite adds calls to the hooks where goja offers none of its own. It works
// on the tree, so every position and every function's text stay as written.
// It returns the literals that it saw passed to require.
func rewrite(tree *ast.Program, role Role, code string) []string {
	w := &rewriter{
		// Packages are large, and their "stack" is most often a parser's hot one.
		errors: role != Package,
		own:    role == Entry || role == Module,
	}
	if role == Builtin && !strings.Contains(code, ".stack") && !strings.Contains(code, "RegExp(") {
		return nil
	}
	w.walk(reflect.ValueOf(tree.Body))
	if w.readsLastMatch {
		read := &ast.ExpressionStatement{Expression: &ast.Identifier{Name: HookLastMatch, Idx: tree.Idx0()}}
		tree.Body = append([]ast.Statement{read}, tree.Body...)
	}
	return w.requires
}

type rewriter struct {
	errors bool // amend an error whose stack is read
	own    bool // the user wrote the code

	readsLastMatch bool
	requires       []string
}

func (w *rewriter) walk(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		if v.IsNil() {
			return
		}
		w.walk(v.Elem())
		if replacement := w.visit(v.Interface()); replacement != nil {
			v.Set(reflect.ValueOf(replacement))
		}
	case reflect.Pointer:
		// A declaration only points again at bindings that are in the tree.
		if !v.IsNil() && v.Type() != reflect.TypeFor[*ast.VariableDeclaration]() {
			w.walk(v.Elem())
		}
	case reflect.Slice:
		for i := range v.Len() {
			w.walk(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				w.walk(field)
			}
		}
	default:
	}
}

// visit changes a node in place, or returns another to stand for it.
func (w *rewriter) visit(node any) ast.Expression {
	switch n := node.(type) {
	case *ast.DotExpression:
		if name := n.Identifier.Name; w.errors && name == "stack" || w.own && name == "message" {
			amendOperand(&n.Left)
		} else if isRegExp(n.Left) && name != "prototype" && name != "escape" {
			w.readsLastMatch = true
		}
	case *ast.TryStatement:
		if w.own && n.Catch != nil {
			if name, ok := n.Catch.Parameter.(*ast.Identifier); ok {
				amend := &ast.ExpressionStatement{Expression: hook(HookError, name.Idx, name)}
				n.Catch.Body.List = append([]ast.Statement{amend}, n.Catch.Body.List...)
			}
		}
	case *ast.ThrowStatement:
		if w.own {
			n.Argument = hook(HookThrow, n.Throw, n.Argument)
		}
	case *ast.RegExpLiteral:
		if strings.ContainsAny(n.Flags, "dv") {
			return hook(HookRegExp, n.Idx, &ast.Identifier{Name: "RegExp", Idx: n.Idx}, literal(n.Pattern, n.Idx), literal(n.Flags, n.Idx))
		}
	case *ast.NewExpression:
		return regExpCall(n.Callee, n.ArgumentList, n.New)
	case *ast.CallExpression:
		w.noteRequire(n)
		return regExpCall(n.Callee, n.ArgumentList, n.LeftParenthesis)
	}
	return nil
}

func (w *rewriter) noteRequire(call *ast.CallExpression) {
	if name, ok := call.Callee.(*ast.Identifier); ok && name.Name == "require" && len(call.ArgumentList) == 1 {
		if specifier, ok := call.ArgumentList[0].(*ast.StringLiteral); ok {
			w.requires = append(w.requires, specifier.Value.String())
		}
	}
}

// amendOperand passes the object of a property access through HookError,
// unless that would put a call in the middle of an optional chain.
func amendOperand(operand *ast.Expression) {
	switch n := (*operand).(type) {
	case *ast.Optional:
		amendOperand(&n.Expression)
	case *ast.SuperExpression, *ast.ThisExpression:
	default:
		if !inOptionalChain(n) {
			*operand = hook(HookError, n.Idx0(), n)
		}
	}
}

func inOptionalChain(node ast.Expression) bool {
	switch n := node.(type) {
	case *ast.Optional:
		return true
	case *ast.DotExpression:
		return inOptionalChain(n.Left)
	case *ast.PrivateDotExpression:
		return inOptionalChain(n.Left)
	case *ast.BracketExpression:
		return inOptionalChain(n.Left)
	case *ast.CallExpression:
		return inOptionalChain(n.Callee)
	}
	return false
}

func isRegExp(node ast.Expression) bool {
	name, ok := node.(*ast.Identifier)
	return ok && name.Name == "RegExp"
}

// regExpCall redirects a call of RegExp if its flags might hold d or v.
func regExpCall(callee ast.Expression, args []ast.Expression, at file.Idx) ast.Expression {
	if !isRegExp(callee) || len(args) == 0 {
		return nil
	}
	if slices.ContainsFunc(args, func(arg ast.Expression) bool { _, ok := arg.(*ast.SpreadElement); return ok }) {
		return nil
	}
	if last, ok := args[len(args)-1].(*ast.StringLiteral); ok && !strings.ContainsAny(last.Value.String(), "dv") {
		return nil
	}
	return hook(HookRegExp, at, append([]ast.Expression{callee}, args...)...)
}

func hook(name unistring.String, at file.Idx, args ...ast.Expression) ast.Expression {
	return &ast.CallExpression{
		Callee:           &ast.Identifier{Name: name, Idx: at},
		LeftParenthesis:  at,
		ArgumentList:     args,
		RightParenthesis: at,
	}
}

func literal(text string, at file.Idx) ast.Expression {
	return &ast.StringLiteral{Idx: at, Value: unistring.NewFromString(text)}
}
