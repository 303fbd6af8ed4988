// Package pforge lowers the tools of a pforge server onto the engine's graph.
// Programs reach it through package formats.
//
// A call of a native, cli or http tool is one task. A pipeline is a chain of
// tasks, laid out in pipeline.go, and a pipeline among its steps is a nested run.
package pforge

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// The kinds of the format's steps.
const (
	kindCall   = "pforge-call"
	kindStart  = "pforge-start"
	kindStage  = "pforge-step"
	kindResult = "pforge-result"
)

// Steps returns the steps that the format lowers onto, by kind.
func Steps() map[string]engine.Step {
	return map[string]engine.Step{kindCall: callStep{}, kindStart: startStep{}, kindStage: stageStep{}, kindResult: engine.StepFunc(sumUp)}
}

// Detect reports whether a document is a pforge server.
func Detect(root *document.Node) bool {
	return root.Get("forge") != nil || root.Get("tools").Is(document.List)
}

// Lower returns the workflow for the call that a document's reader asked for,
// and records its problems there.
func Lower(doc *document.Document) *engine.Workflow {
	server := Read(doc)
	workflow := server.Survey()
	if doc.Check && doc.Tool == "" || !doc.Valid() {
		return workflow
	}
	chosen := server.choose(doc)
	if chosen == nil {
		return workflow
	}
	if doc.Check {
		workflow.Tasks = server.tasks(chosen, &object{})
		return workflow
	}
	chosen.warnOfSlips(doc)
	tasks, err := server.Call(chosen.Name, chosen.argumentsOf(doc.Vars))
	if err != nil {
		doc.Errorf(chosen.node, "%s", runtimes.AsError(err).Message).Hint("arguments are given as --var NAME=VALUE")
		return workflow
	}
	workflow.Tasks = tasks
	return workflow
}

// A Server is a pforge file, read. It is safe for concurrent use.
type Server struct {
	Name, Version string
	// Offers describes the tools, in the order of the file.
	Offers []Offer
	tools  toolbox
}

// An Offer is what a caller is told of a tool.
type Offer struct {
	Name, Description string
	InputSchema       json.RawMessage
	NeedsShell        bool
}

// Survey returns a workflow with a task for each tool, to check and not to run.
func (s *Server) Survey() *engine.Workflow {
	workflow := &engine.Workflow{Name: s.Name}
	for _, offer := range s.Offers {
		workflow.Tasks = append(workflow.Tasks, callTask(s.tools[offer.Name], nil))
	}
	return workflow
}

// Call checks the arguments for one of the server's tools, which are a JSON
// object or empty, and returns the tasks that call it.
func (s *Server) Call(name string, arguments json.RawMessage) ([]engine.Task, error) {
	called := s.tools[name]
	checked, err := called.accept(arguments)
	if err != nil {
		return nil, err
	}
	return s.tasks(called, checked), nil
}

func (s *Server) tasks(called *tool, arguments *object) []engine.Task {
	if called.Type == typePipeline {
		return pipelineTasks(called, s.tools.reachedBy(called), arguments)
	}
	return []engine.Task{callTask(called, arguments)}
}

func (s *Server) choose(doc *document.Document) *tool {
	names := make([]string, len(s.Offers))
	for i, offer := range s.Offers {
		names[i] = offer.Name
	}
	switch {
	case doc.Tool == "" && len(names) > 1:
		doc.Errorf(nil, "the file has several tools: %s", strings.Join(names, ", ")).Hint("choose one with --tool NAME")
		return nil
	case doc.Tool != "" && s.tools[doc.Tool] == nil:
		doc.Errorf(nil, "Tool not found: %s", doc.Tool).Hint("the file has %s", strings.Join(names, ", ")).Suggest(doc.Tool, names)
	}
	return s.tools[cmp.Or(doc.Tool, names[0])]
}

// A toolbox holds tools by name.
type toolbox map[string]*tool

// reachedBy returns the tools that a pipeline can come to call, each once.
func (b toolbox) reachedBy(pipeline *tool) toolbox {
	reached := toolbox{}
	for pending := slices.Clone(pipeline.Stages); len(pending) > 0; pending = pending[1:] {
		if name := pending[0].Tool; reached[name] == nil {
			reached[name] = b[name]
			pending = append(pending, b[name].Stages...)
		}
	}
	return reached
}

func (b toolbox) scripts() (scripts []sandbox.Script) {
	for _, name := range slices.Sorted(maps.Keys(b)) {
		if script := b[name].Script; script != nil {
			scripts = append(scripts, *script)
		}
	}
	return scripts
}

func failure(format string, args ...any) *sandbox.Error {
	return runtimes.Errorf(sandbox.KindException, format, args...)
}
