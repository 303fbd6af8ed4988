package formats

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/engine/internal/formats/pforge"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
	"github.com/sluice-run/sluice/sandbox/userfile"
)

// A Toolset is a file that offers several tools.
type Toolset struct {
	Name, Version string
	Tools         []Tool
	// Warnings holds what is odd in the file, but does not make it invalid.
	Warnings []*sandbox.Error
}

// A Tool is a workflow that takes arguments.
type Tool struct {
	Name, Description string
	// InputSchema is the JSON Schema of the arguments.
	InputSchema json.RawMessage
	// NeedsShell says that it does not start under a policy without Shell.
	NeedsShell bool
	// Workflow checks the arguments, a JSON object or empty, and returns what to
	// run for them, with its [engine.Options.Pins]. It is safe for concurrent use.
	Workflow func(arguments json.RawMessage) (workflow *engine.Workflow, pins map[string]string, err error)
}

// LoadTools reads the tools of a pforge file. Any other workflow is one tool,
// whose arguments are "pins", and "prompt" or "vars" where its format takes them.
//
// The error is as for [Load]. With one, the toolset holds only warnings, or is nil.
func LoadTools(path string, options Options) (*Toolset, error) {
	data, err := userfile.Read(path, options.Policy, policies.LimitWorkflow)
	if err != nil {
		return nil, err
	}
	options.Name, options.Dir = path, filepath.Dir(path)
	survey := options
	survey.Check = true
	doc, format, err := open(data, survey, false)
	if err != nil {
		return nil, err
	}
	var server *pforge.Server
	if format.name == "pforge" {
		server = pforge.Read(doc)
		format.lower = func(*document.Document) *engine.Workflow { return server.Survey() }
	}
	whole := lower(doc, format)
	set := &Toolset{Name: whole.Name, Warnings: whole.Warnings}
	if err := doc.Err(); err != nil {
		return set, err
	}
	if server == nil {
		set.Tools = []Tool{workflowTool(whole, data, options)}
		return set, nil
	}
	set.Version = server.Version
	for _, offer := range server.Offers {
		set.Tools = append(set.Tools, Tool{
			Name: offer.Name, Description: offer.Description, InputSchema: offer.InputSchema, NeedsShell: offer.NeedsShell,
			Workflow: func(arguments json.RawMessage) (_ *engine.Workflow, _ map[string]string, err error) {
				workflow := *whole
				if workflow.Tasks, err = server.Call(offer.Name, arguments); err != nil {
					return nil, nil, err
				}
				return &workflow, nil, nil
			},
		})
	}
	return set, nil
}

// workflowTool offers a whole workflow, which it lowers anew for each call's arguments.
func workflowTool(whole *engine.Workflow, data []byte, options Options) Tool {
	properties := argumentsOf(whole.Format)
	schema, _ := json.Marshal(map[string]any{"type": "object", "properties": properties, "additionalProperties": false}) // of constants
	return Tool{
		Name:        toolName(whole.File),
		Description: fmt.Sprintf("Runs the workflow %q and returns its output.", whole.Name),
		InputSchema: schema,
		NeedsShell:  needsShell(whole, options.Policy),
		Workflow: func(arguments json.RawMessage) (*engine.Workflow, map[string]string, error) {
			given, err := readArguments(arguments, properties)
			if err != nil {
				return nil, nil, runtimes.Errorf(sandbox.KindException, "Invalid arguments: %v", err)
			}
			call := options
			if call.Prompt = cmp.Or(given.Prompt, options.Prompt); given.Vars != nil {
				call.Vars = given.Vars
			}
			workflow, err := parse(data, call, false)
			return workflow, given.Pins, err
		},
	}
}

// argumentsOf returns the JSON Schema of each argument that a format takes.
func argumentsOf(format string) map[string]any {
	texts := func(description string) any {
		return map[string]any{"type": "object", "additionalProperties": map[string]string{"type": "string"}, "description": description}
	}
	properties := map[string]any{"pins": texts("Outputs by task id, for tasks that are then not run")}
	switch format {
	case "swarmsdk":
		properties["prompt"] = map[string]string{"type": "string", "description": "The text that the workflow starts from"}
	case "prodigy":
		properties["vars"] = texts("The workflow's variables, by name")
	}
	return properties
}

type workflowArguments struct {
	Prompt string            `json:"prompt"`
	Vars   map[string]string `json:"vars"`
	Pins   map[string]string `json:"pins"`
}

func readArguments(arguments json.RawMessage, properties map[string]any) (given workflowArguments, err error) {
	if len(bytes.TrimSpace(arguments)) == 0 {
		return given, nil
	}
	var members map[string]json.RawMessage
	if json.Unmarshal(arguments, &members) != nil {
		return given, fmt.Errorf("they must be an object, not %.80s", arguments)
	}
	targets := map[string]any{"prompt": &given.Prompt, "vars": &given.Vars, "pins": &given.Pins}
	for name, value := range members {
		if properties[name] == nil {
			return given, fmt.Errorf("this workflow takes no %q", name)
		}
		if json.Unmarshal(value, targets[name]) != nil {
			return given, fmt.Errorf("%q does not fit the tool's schema: %.80s", name, value)
		}
	}
	return given, nil
}

// toolName makes of a file's name one that every client of MCP takes.
func toolName(path string) string {
	const longest = 64
	name := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '-' {
			return r
		}
		return '_'
	}, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	return cmp.Or(name[:min(len(name), longest)], "workflow")
}

// needsShell asks the standard steps whether the right to run commands changes their verdict on any task.
func needsShell(workflow *engine.Workflow, policy policies.Policy) bool {
	standard, with, without := steps.Standard(), policy, policy
	with.Shell, without.Shell = true, false
	return slices.ContainsFunc(workflow.Tasks, func(task engine.Task) bool {
		vetoer, ok := standard[task.Step].(engine.Vetoer)
		return ok && fmt.Sprint(vetoer.Veto(&task, with)) != fmt.Sprint(vetoer.Veto(&task, without))
	})
}
