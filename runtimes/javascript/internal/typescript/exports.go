package typescript

import (
	"regexp"
	"strings"
	"sync"
)

// exportsPrelude matches the start of esbuild's output for a module that exports
// and needs no other helper. Its groups are the helpers and the table of exports.
var exportsPrelude = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\A(?s:(var __defProp = .*?\nvar __toCommonJS = [^\n]*\n))var stdin_exports = \{\};\n` +
		`__export\(stdin_exports, \{\n((?:  [\w$]+: \(\) => [\w$]+,?\n)+)\}\);\nmodule\.exports = __toCommonJS\(stdin_exports\);\n`)
})

// plainExports puts an object literal in place of esbuild's helpers, which cost
// several times what a small lambda does. It keeps every line where it was.
func plainExports(code string) string {
	helpers := []string{"__defProp", "__getOwnPropDesc", "__getOwnPropNames", "__hasOwnProp", "__export", "__copyProps", "__toCommonJS"}
	if !strings.HasPrefix(code, "var __defProp = ") {
		return code
	}
	match := exportsPrelude().FindStringSubmatch(code)
	if match == nil || strings.Count(match[1], "\nvar ") != len(helpers)-1 {
		return code
	}
	rest := code[len(match[0]):]
	for _, name := range append(helpers, "stdin_exports") {
		if strings.Contains(rest, name) {
			return code
		}
	}
	literal := "module.exports = { __esModule: true"
	for line := range strings.Lines(match[2]) {
		name, variable, _ := strings.Cut(strings.Trim(line, " ,\n"), ": () => ")
		literal += ", get " + name + "() { return " + variable + "; }"
	}
	return literal + " };" + strings.Repeat("\n", strings.Count(match[0], "\n")) + rest
}
