// Package typescript turns TypeScript, ECMAScript modules and syntax that goja
// lacks into the body of a CommonJS module, and finds the way back from a place
// in that body to the source as written.
package typescript

import (
	"strings"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/sluice-run/sluice/runtimes"
)

// The variables that transformed code expects.
const (
	// ImportMeta stands for import.meta.
	ImportMeta = "__importMeta"
	// Generators is a global that drives async generators.
	Generators = "__lambdaGenerators"
)

// Options says how to read a source.
type Options struct {
	// Types allows TypeScript's syntax.
	Types bool
	// LowerChains spells optional chains as conditionals.
	LowerChains bool
	// LowerAsync spells async functions as generators. Only then does esbuild see to super in an async generator.
	LowerAsync bool
	// Entry says that no other module imports the source, so nothing lists its exports.
	Entry bool
	// Epilogue is code to run after the source's last statement, in its scope.
	Epilogue string
}

// Output is a transformed source.
type Output struct {
	// Code is the body of a function that has CommonJS's variables in scope.
	Code string
	// Awaits says that the source has a top-level await, so that Code returns a promise.
	Awaits bool
	// Strict says that the source has exports, and so is a module in strict mode.
	Strict bool

	steps []step
}

// Transform converts source, which may return and await at its top level.
// Its error is a *runtimes.Error with a line and a column.
func Transform(source string, options Options) (*Output, error) {
	result := api.Transform(source, settings(api.FormatCommonJS, options))
	if len(result.Errors) == 0 {
		code := commonJS(result, source)
		strict := strings.Contains(code, "\nmodule.exports = __toCommonJS(")
		if options.Entry {
			code = plainExports(code)
		}
		return &Output{Code: code + options.Epilogue, Strict: strict, steps: []step{mapStep(result.Map)}}, nil
	}
	for _, problem := range result.Errors {
		if !isTopLevelAwait(problem) && !isTopLevelReturn(problem) {
			return nil, syntaxError(problem)
		}
	}
	return transformBody(source, result.Errors, options)
}

// commonJS returns esbuild's code, in which the default import of a module that
// is marked __esModule and has no default is the module, as in Node.
func commonJS(result api.TransformResult, source string) string {
	const test = "isNodeMode || !mod || !mod.__esModule"
	return strings.Replace(ourGenerators(string(result.Code), source), test+" ?", test+` || !("default" in mod) ?`, 1)
}

func settings(format api.Format, options Options) api.TransformOptions {
	loader := api.LoaderJS
	if options.Types {
		loader = api.LoaderTS
	}
	return api.TransformOptions{
		Loader:         loader,
		Format:         format,
		Target:         api.ES2024,
		Supported:      map[string]bool{"async-generator": false, "async-await": !options.LowerAsync, "dynamic-import": false, "optional-chain": !options.LowerChains},
		Define:         map[string]string{"import.meta": ImportMeta},
		Sourcemap:      api.SourceMapExternal,
		SourcesContent: api.SourcesContentExclude,
		LegalComments:  api.LegalCommentsNone,
		LogLevel:       api.LogLevelSilent,
	}
}

// ourGenerators puts [Generators] in the place of esbuild's helper, unless the source
// brings a copy of that. It has its lines to itself, so no position in the source moves.
func ourGenerators(code, source string) string {
	if strings.Contains(source, "__asyncGenerator") || strings.Contains(source, "__yieldStar") {
		return code
	}
	const helper = "\nvar __asyncGenerator = "
	return strings.Replace(code, helper, helper+Generators+".asyncGenerator(__await), __replaced = ", 1)
}

func isTopLevelAwait(problem api.Message) bool {
	return strings.HasPrefix(problem.Text, "Top-level await is ")
}

func isTopLevelReturn(problem api.Message) bool {
	return strings.HasPrefix(problem.Text, "Top-level return cannot be used")
}

func syntaxError(problem api.Message) *runtimes.Error {
	err := runtimes.Errorf(runtimes.KindSyntax, "SyntaxError: %s", problem.Text)
	if at := problem.Location; at != nil {
		err.Line = at.Line
		err.Column = utf8.RuneCountInString(at.LineText[:min(at.Column, len(at.LineText))]) + 1
	}
	return err
}
