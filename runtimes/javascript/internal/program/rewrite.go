package program

import (
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/typescript"
)

// rewrite adds calls to the hooks where goja offers none of its own. It works
// on the tree, so every position and every function's text stay as written.
// It returns the rewriter for what it saw on the way.
func rewrite(tree *ast.Program, role Role, code string) *rewriter {
	w := &rewriter{
		// Packages are large, and their "stack" is most often a parser's hot one.
		errors: role != Package,
		own:    role == Entry || role == Module,
	}
	w.ours = strings.Contains(code, typescript.Generators)
	if role == Builtin && !mentions(code, ".stack", "RegExp(", ".shift(") {
		return w
	}
	w.walk(reflect.ValueOf(tree.Body))
	w.declareKept(tree)
	for _, name := range w.patches {
		read := &ast.ExpressionStatement{Expression: &ast.Identifier{Name: name, Idx: tree.Idx0()}}
		tree.Body = append([]ast.Statement{read}, tree.Body...)
	}
	return w
}

func mentions(code string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(code, word) })
}

type rewriter struct {
	errors bool // amend an error whose stack is read
	own    bool // the user wrote the code

	requires  []string           // the literals passed to require
	patches   []unistring.String // the hooks to read before the code runs
	kept      []*ast.Binding     // the variables that keep regular expressions and replacers
	replacers []*ast.Expression  // what is passed to replace beside a kept regular expression
	delegations
	globals
	pitfalls
}

func (w *rewriter) patch(name unistring.String) {
	if !slices.Contains(w.patches, name) {
		w.patches = append(w.patches, name)
	}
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
		w.countName(v)
		start := len(w.open)
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				w.walk(field)
			}
		}
		if w.ours && v.Type() == reflect.TypeFor[ast.FunctionLiteral]() {
			w.leaveFunction(start)
		}
	default:
	}
}

// visit changes a node in place, or returns another to stand for it.
func (w *rewriter) visit(node any) ast.Expression {
	w.note(node)
	w.countUse(node)
	switch n := node.(type) {
	case *ast.DotExpression:
		switch name := n.Identifier.Name; {
		case w.errors && name == "stack" || w.own && name == "message":
			hookOperand(HookError, &n.Left)
		case isName(n.Left, "RegExp") && name != "prototype" && name != "escape":
			w.patch(HookLastMatch)
		case name == "sort" || name == "toSorted":
			w.patch(HookSort)
		case name == "shift" || name == "unshift" || name == "splice":
			w.patch(HookSplice)
		case name == "join" && w.own:
			w.patch(HookJoin)
		}
	case *ast.TryStatement:
		if w.own && n.Catch != nil {
			amendCaught(n.Catch)
		}
	case *ast.ThrowStatement:
		if w.own {
			n.Argument = hook(HookThrow, n.Throw, n.Argument)
		}
	case *ast.IfStatement:
		hideConstant(&n.Test)
	case *ast.YieldExpression:
		if w.noteYield(n); w.own && n.Delegate {
			n.Argument = hook(HookDelegate, n.Yield, n.Argument)
		}
	case *ast.RegExpLiteral:
		if !PlainRegExp(n.Pattern, n.Flags) {
			return hook(HookRegExp, n.Idx, &ast.Identifier{Name: "RegExp", Idx: n.Idx}, literal(n.Pattern, n.Idx), literal(n.Flags, n.Idx))
		}
	case *ast.BinaryExpression:
		return powerCall(n)
	case *ast.AssignExpression:
		spellOutPower(n)
	case *ast.NewExpression:
		guardDate(n.Callee, n.ArgumentList)
		return regExpCall(n.Callee, n.ArgumentList, n.New)
	case *ast.CallExpression:
		w.noteRequire(n)
		w.redirectYields(n)
		guardMethod(n)
		w.keepRegExp(n)
		return regExpCall(n.Callee, n.ArgumentList, n.LeftParenthesis)
	}
	return nil
}

// amendCaught passes an error through HookError before a catch clause sees it.
func amendCaught(clause *ast.CatchStatement) {
	switch target := clause.Parameter.(type) {
	case *ast.Identifier:
		amend := &ast.ExpressionStatement{Expression: hook(HookError, target.Idx, target)}
		clause.Body.List = append([]ast.Statement{amend}, clause.Body.List...)
	case *ast.ObjectPattern:
		caught := &ast.Identifier{Name: "<caught>", Idx: target.Idx0()}
		binding := &ast.Binding{Target: target, Initializer: hook(HookError, caught.Idx, caught)}
		declaration := &ast.LexicalDeclaration{Idx: caught.Idx, Token: token.LET, List: []*ast.Binding{binding}}
		clause.Parameter, clause.Body.List = caught, append([]ast.Statement{declaration}, clause.Body.List...)
	}
}

func (w *rewriter) noteRequire(call *ast.CallExpression) {
	if name, ok := call.Callee.(*ast.Identifier); ok && name.Name == "require" && len(call.ArgumentList) == 1 {
		if specifier, ok := call.ArgumentList[0].(*ast.StringLiteral); ok {
			w.requires = append(w.requires, specifier.Value.String())
		}
	}
}

// hookOperand passes the object of a property access through a hook,
// unless that would put a call in the middle of an optional chain.
func hookOperand(name unistring.String, operand *ast.Expression) {
	switch n := (*operand).(type) {
	case *ast.Optional:
		hookOperand(name, &n.Expression)
	case *ast.SuperExpression, *ast.ThisExpression:
	default:
		if !inOptionalChain(n) {
			*operand = hook(name, n.Idx0(), n)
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
