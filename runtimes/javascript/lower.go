package javascript

import (
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/program"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/realm"
)

// Lower readies a file of a package for a [runtimes.Module], without running
// it. It returns CommonJS that needs no further transform, or "" if the text is
// to be used as it is, and the specifiers that it requires or imports as literals.
func (*runtime) Lower(path, text string) (code string, requires []string, err error) {
	defer realm.Recover(&err)
	language, _ := runtimes.LanguageOf(path)
	p, problem := program.Compile(program.Source{Path: path, Text: text, Role: program.Package, Types: language == runtimes.TypeScript})
	if problem == nil && !p.Awaits() { // else the call that requires it finds the fault, with its place
		code, requires = p.Lowered(), p.Requires
	}
	return code, requires, nil
}
