package mimir

import (
	"cmp"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/engine/steps/lambda"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// An entry is a member of "lambdas". The studio saves entries that no task
// uses, some without a script, so one is judged only when it is needed.
type entry struct {
	node *document.Node
	// twin is a later entry with the same id.
	twin *document.Node
}

func (r *reader) indexLibrary(list *document.Node) {
	r.library = make(map[string]*entry, list.Len())
	for _, node := range list.Items() {
		if node.Is(document.Mapping) { // the studio adds keys of its own
			r.doc.Fields(node, "lambdas").WarnMisspelt("id", "name", "language", "script")
		}
		id := node.Get("id")
		if id == nil {
			continue
		}
		if first := r.library[id.Text]; first != nil {
			first.twin = id
		} else {
			r.library[id.Text], r.libraryIDs = &entry{node: node}, append(r.libraryIDs, id.Text)
		}
	}
}

func (r *reader) transformer(f document.Fields, task *engine.Task) {
	spec := lambda.Spec{Timeout: f.Duration("timeout")}
	task.LambdaName = f.Text("lambdaName")
	language, known := readLanguage(f, "lambdaLanguage")
	source, file := f.Text("lambdaScript"), f.Value("lambdaFile")
	switch {
	case source != "" && file != nil:
		f.Errorf(file, "it has both a lambdaScript and the lambdaFile %q", file.Text).Hint("keep one of them")
	case source != "":
		spec.Script = r.inline(f, source, "lambdaScript", language)
	case file != nil:
		spec.Script = f.Script("lambdaFile", language)
	case f.Value("lambdaId") != nil:
		spec.Script = r.fromLibrary(f, task, language)
	}
	if !known {
		spec.Script = nil // checking it as JavaScript would only add a false problem
	}
	task.Step, task.Spec = lambda.Kind, spec
}

func (r *reader) inline(f document.Fields, source, name string, language sandbox.Language) *sandbox.Script {
	if language == sandbox.Wasm {
		f.Errorf(f.Node, "a wasm lambda cannot be written inline").Hint("name its module with lambdaFile")
		return nil
	}
	return &sandbox.Script{Language: cmp.Or(language, sandbox.JavaScript), Source: source, Name: name, Dir: r.doc.Dir}
}

func (r *reader) fromLibrary(f document.Fields, task *engine.Task, language sandbox.Language) *sandbox.Script {
	id, at := f.Text("lambdaId"), f.Get("lambdaId")
	found := r.library[id]
	if found == nil {
		f.Errorf(at, "unknown lambdaId %q", id).Hint(`add an entry with that id to "lambdas"`).Suggest(id, r.libraryIDs)
		return nil
	}
	if !r.doc.Repeat(at, found.node) {
		return nil
	}
	if found.twin != nil {
		f.Errorf(found.twin, "its lambdaId %q is a duplicate id in lambdas", id)
	}
	fields := r.doc.Fields(found.node, f.What)
	fields.Name = f.Name
	task.LambdaName = cmp.Or(task.LambdaName, fields.Text("name"))
	source, known := fields.Text("script"), true
	if language == "" {
		language, known = readLanguage(fields, "language")
	}
	if source == "" {
		f.Errorf(at, "the entry %q of lambdas has no script", id)
	}
	if source == "" || !known {
		return nil
	}
	return r.inline(f, source, id, language)
}

// readLanguage returns "" for an absent language, and false for an unknown one.
func readLanguage(f document.Fields, key string) (sandbox.Language, bool) {
	name := f.Text(key)
	language, known := runtimes.ParseLanguage(name)
	if name != "" && !known {
		f.Errorf(f.Get(key), "unknown %s %q", key, name).Offer(name, []string{"javascript", "typescript", "python"})
		return "", false
	}
	return language, true
}
