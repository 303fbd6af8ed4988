package program

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/typescript"
)

// delegations tells the yield* of an async generator from that of a plain one.
// esbuild has both call one helper, which is right for the plain one alone.
type delegations struct {
	ours       bool                  // the code's async generators run on [typescript.Generators]
	open, last []*ast.CallExpression // of that helper: in the functions being walked, and in the one just left
}

func (d *delegations) noteYield(n *ast.YieldExpression) {
	if call, ok := n.Argument.(*ast.CallExpression); ok && d.ours && isName(call.Callee, "__yieldStar") {
		d.open = append(d.open, call)
	}
}

// leaveFunction is given the length that open had before the function.
func (d *delegations) leaveFunction(start int) {
	d.open, d.last = d.open[:start], slices.Clone(d.open[start:])
}

// redirectYields sees each call after its arguments, the last of which may be an async generator's body.
func (d *delegations) redirectYields(n *ast.CallExpression) {
	if isName(n.Callee, "__asyncGenerator") {
		for _, call := range d.last {
			at := call.Callee.Idx0()
			call.Callee = &ast.DotExpression{Left: &ast.Identifier{Name: typescript.Generators, Idx: at}, Identifier: ast.Identifier{Name: "yieldStar", Idx: at}}
		}
	}
}
