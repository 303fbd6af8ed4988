// Package program compiles scripts and modules for goja, and traces a place in
// a running program back to the source as written.
package program

import (
	"errors"
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/typescript"
)

// A Role is what a source is for. It decides the function that the source becomes.
type Role uint8

const (
	// Entry is a lambda's own script. Its program gives a function of (exports,
	// require, module, __filename, __dirname, import.meta, input, tasks, meta,
	// end), which returns the body as an async function. A body that does not
	// return gives end(transform).
	Entry Role = iota
	// Module is a file of the user's. It is like Entry up to import.meta, and its body is not async.
	Module
	// Package is a Module from an installed package.
	Package
	// Builtin is like Module, with the parameters (exports, require, module, native).
	Builtin
)

// A Source is what a Program is made from.
type Source struct {
	// Path names the source in stack traces.
	Path  string
	Text  string
	Role  Role
	Types bool // it is TypeScript
}

// A Program is a compiled source. Any number of VMs may run it, one at a time.
type Program struct {
	Source
	Compiled *goja.Program
	// Code is the JavaScript that runs, without the function around it.
	Code string
	// UsesRequire and UsesImportMeta say whether the function needs those arguments.
	UsesRequire, UsesImportMeta bool
	// Requires lists the literals that it passes to require.
	Requires []string
	// Defers is false if nothing in the code speaks of putting work off. An
	// Entry's body is then not async, which spares the call all of Promise.
	Defers bool
	// Roams is false if the code names each method that it can reach, and none
	// of those depends on a locale.
	Roams bool

	transformed   *typescript.Output // nil if Code is Text
	code, text    lines
	leaksFunction bool
}

const (
	moduleParameters = "exports, require, module, __filename, __dirname, " + typescript.ImportMeta
	entryEpilogue    = "\n;return __lambdaEnd(typeof transform === 'function' && transform);"
)

// Compile parses and compiles a source. Its error is a *runtimes.Error.
func Compile(source Source) (*Program, error) {
	source.Text = strings.TrimPrefix(source.Text, "\ufeff")
	text := source.Text
	if rest, ok := strings.CutPrefix(text, "#!"); ok {
		text = "//" + rest
	}
	epilogue := ""
	if source.Role == Entry {
		epilogue = entryEpilogue
	}

	p := &Program{Source: source, Code: text}
	options := typescript.Options{Types: source.Types, Entry: source.Role == Entry, Epilogue: epilogue}
	var err error
	if source.Types {
		err = p.transform(text, options)
	} else if err = p.compile(text + epilogue); err != nil && !errors.Is(err, errChain) {
		// esbuild either lowers what goja lacks, or has the better words for the mistake.
		err = p.transform(text, options)
	}
	if errors.Is(err, errChain) {
		options.LowerChains = true
		err = p.transform(text, options)
	}
	if err != nil && strings.Contains(err.Error(), "'super' keyword unexpected") {
		options.LowerAsync = true
		err = p.transform(text, options)
	}
	if err != nil {
		return nil, err
	}
	// esbuild lets a function outlive its block, unless a top-level await makes it read the source as strict.
	if hoisted := (&Program{Source: source}); p.leaksFunction && hoisted.transform(text, options) == nil && !hoisted.Awaits() {
		return hoisted, nil
	}
	return p, nil
}

// transform compiles what esbuild makes of text.
func (p *Program) transform(text string, options typescript.Options) error {
	output, err := typescript.Transform(text, options)
	if err != nil {
		failure := runtimes.AsError(err)
		failure.File, failure.Excerpt = p.Path, p.textLines().line(failure.Line)
		return failure
	}
	p.transformed, p.Code = output, strings.TrimSuffix(output.Code, options.Epilogue)
	return p.compile(output.Code)
}

// Awaits reports whether a module has a top-level await, so that its body returns a promise.
func (p *Program) Awaits() bool { return p.transformed != nil && p.transformed.Awaits }

// Lowered returns a text that compiles to the same module with no transform, or "" if Text does.
func (p *Program) Lowered() string {
	switch {
	case p.transformed == nil:
		return ""
	case p.transformed.Strict:
		return "'use strict';" + p.Code
	}
	return p.Code
}

// header is the one line before the code. The body is a function of its own so
// that it may declare the parameters' names anew.
func (p *Program) header() string {
	var header string
	switch p.Role {
	case Entry:
		keyword := "function"
		if p.Defers {
			keyword = "async function"
		}
		header = "(function (" + moduleParameters + ", input, tasks, meta, __lambdaEnd) { return " + keyword + " () {"
	case Builtin:
		return "(function (exports, require, module, native) { return function () { 'use strict';\n"
	default:
		header = "(function (" + moduleParameters + ") { return function () {"
	}
	if p.transformed != nil && p.transformed.Strict {
		header += "'use strict';"
	}
	return header + "\n"
}

func (p *Program) compile(body string) error {
	p.UsesRequire = strings.Contains(body, "require")
	p.UsesImportMeta = strings.Contains(body, typescript.ImportMeta)
	p.Roams = roams(p.Code)
	p.Defers = p.UsesRequire || mentions(body, "await", "async", "Promise", ".then", "nextTick", "queueMicrotask")
	tree, err := goja.Parse(p.Path, p.header()+body+"\n}})", parser.WithDisableSourceMaps)
	if err == nil {
		if !staysInside(tree) {
			return &runtimes.Error{Kind: runtimes.KindSyntax, Message: `SyntaxError: Unexpected "}"`, File: p.Path}
		}
		found := rewrite(tree, p.Role, body)
		if found.brokenChain {
			return errChain
		}
		p.leaksFunction = p.transformed == nil && p.Role != Package && found.leaksFunction(tree.File.Source())
		p.Requires = found.requires
		p.Compiled, err = goja.CompileAST(tree, false)
	}
	if err == nil {
		return nil
	}
	failure := &runtimes.Error{Kind: runtimes.KindSyntax, Message: err.Error(), File: p.Path}
	if syntax, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok {
		failure.Message = "SyntaxError: " + syntax.Message
		if _, problem, ok := strings.Cut(syntax.Message, "(error parsing regexp: "); ok {
			failure.Message = "SyntaxError: Invalid regular expression: " + strings.TrimRight(problem, ")")
		}
		if syntax.File != nil {
			p.Locate(syntax.File.Position(syntax.Offset)).Fill(failure)
		}
	}
	return failure
}

// staysInside reports whether the code left the function around it whole, as
// one with a stray closing brace might not.
func staysInside(tree *ast.Program) bool {
	statement, ok := tree.Body[0].(*ast.ExpressionStatement)
	if !ok || len(tree.Body) != 1 {
		return false
	}
	outer, ok := statement.Expression.(*ast.FunctionLiteral)
	if !ok || len(outer.Body.List) != 1 {
		return false
	}
	result, ok := outer.Body.List[0].(*ast.ReturnStatement)
	if !ok {
		return false
	}
	_, ok = result.Argument.(*ast.FunctionLiteral)
	return ok
}
