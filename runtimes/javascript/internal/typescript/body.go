package typescript

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/sluice-run/sluice/runtimes"
)

// returnMark, with one more character, is as long as "return", so that
// swapping the two moves nothing.
const returnMark = "$rt$_"

const bodyName = "__lambdaBody"

// transformBody handles what no single format of esbuild's allows: a top-level
// await or return beside import and export.
//
// The first pass prints the source as a module in a regular form, in which
// imports and exports can be told by how their lines start. All else then goes
// into an async function, and the second pass converts the imports.
func transformBody(source string, problems []api.Message, options Options) (*Output, error) {
	regular := settings(api.FormatESModule, options)
	// Only a template could hold a line that looks like an import and is none.
	regular.Supported["template-literal"] = false
	regular.Supported["dynamic-import"] = true
	regular.Supported["async-generator"], regular.Supported["async-await"] = true, true
	first := api.Transform(hideReturns(source, problems), regular)
	if len(first.Errors) > 0 {
		return nil, syntaxError(first.Errors[0])
	}

	wrapped := wrap(restoreReturns(string(first.Code)), options.Epilogue)
	output := &Output{
		Awaits: slices.ContainsFunc(problems, isTopLevelAwait),
		Strict: wrapped.exports,
		steps:  []step{wrapped.origin, mapStep(first.Map)},
	}
	second := api.Transform(strings.Join(wrapped.lines, "\n"), settings(api.FormatCommonJS, Options{LowerAsync: options.LowerAsync}))
	if len(second.Errors) > 0 {
		err := syntaxError(second.Errors[0])
		line, column := output.Origin(err.Line, max(err.Column-1, 0))
		return nil, &runtimes.Error{Kind: err.Kind, Message: err.Message, Line: line, Column: column + 1}
	}
	output.Code = commonJS(second, source) + "return " + bodyName + "();"
	output.steps = slices.Insert(output.steps, 0, mapStep(second.Map))
	return output, nil
}

// hideReturns turns each top-level return that esbuild refused into an
// assignment to returnMark, or into the bare mark if it has no value.
func hideReturns(source string, problems []api.Message) string {
	text, starts := []byte(source), LineStarts(source)
	end := regexp.MustCompile(`^(?:[ \t]|/\*.*?\*/)*(;|[}\r\n]|//|$)?`)
	for _, problem := range problems {
		if !isTopLevelReturn(problem) {
			continue
		}
		at := starts[problem.Location.Line-1] + problem.Location.Column
		switch next := end.FindStringSubmatchIndex(source[at+len("return"):]); {
		case next[2] < 0:
			copy(text[at:], returnMark+"=")
		case strings.HasPrefix(source[at+len("return")+next[2]:], ";"):
			copy(text[at:], returnMark+" ")
		default:
			copy(text[at:], returnMark+";")
		}
	}
	return string(text)
}

func restoreReturns(code string) string {
	return strings.NewReplacer(
		// A comment may end the line, and with it a return that has no value yet.
		returnMark+" = //", "return 0, //",
		returnMark+" = /*", "return 0, /*",
		returnMark+" =", "return ",
		returnMark+";", "return;",
	).Replace(code)
}

// A wrapping is a module's lines in a new order.
type wrapping struct {
	lines   []string
	from    []int // the line that each came from, or 0
	exports bool
}

func (w *wrapping) add(line string, from int) {
	w.lines, w.from = append(w.lines, line), append(w.from, from)
}

func (w *wrapping) origin(line, column int) (int, int) {
	if line < 1 || line > len(w.from) {
		return 0, 0
	}
	return w.from[line-1], column
}

// wrap moves a regular module's statements into a function, below its imports.
func wrap(code, epilogue string) *wrapping {
	var head, body wrapping
	var exported []string
	body.add("async function "+bodyName+"() {", 0)
	lines := strings.Split(code, "\n")
	for i := 0; i < len(lines); i++ {
		isImport := strings.HasPrefix(lines[i], "import ") || strings.HasPrefix(lines[i], "export * ")
		if !isImport && !strings.HasPrefix(lines[i], "export {") {
			body.add(lines[i], i+1)
			continue
		}
		for ; i < len(lines); i++ {
			if isImport {
				head.add(lines[i], i+1)
			} else if strings.HasPrefix(lines[i], " ") {
				exported = append(exported, exportGetter(lines[i]))
			}
			if strings.HasSuffix(lines[i], ";") {
				break
			}
		}
	}
	if head.exports = len(exported) > 0; head.exports {
		body.lines[0] += "Object.defineProperties(module.exports, {__esModule: {value: true}, " + strings.Join(exported, ", ") + "});"
	}
	body.add(epilogue+"}", 0)
	head.lines, head.from = append(head.lines, body.lines...), append(head.from, body.from...)
	return &head
}

// exportGetter turns a line of an export list, "a as b,", into a property descriptor.
func exportGetter(line string) string {
	local, name, renamed := strings.Cut(strings.Trim(line, " ,"), " as ")
	if !renamed {
		name = local
	}
	if _, err := strconv.Unquote(name); err != nil {
		name = `"` + name + `"`
	}
	return fmt.Sprintf("%s: {enumerable: true, get: () => %s}", name, local)
}
