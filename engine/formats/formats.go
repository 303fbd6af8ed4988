// Package formats reads workflow files, whose format it tells by their content,
// and the files that go with them: policies, pins and inputs.
package formats

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/engine/internal/formats/mimir"
	"github.com/sluice-run/sluice/engine/internal/formats/pforge"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy"
	"github.com/sluice-run/sluice/engine/internal/formats/swarmsdk"
	"github.com/sluice-run/sluice/engine/internal/suggest"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox/userfile"
)

// Options are what a format may need to know beside the text.
type Options struct {
	// Policy gives the limits on a workflow, and for [Parse] the files that it may name.
	Policy policies.Policy
	// Name is what problems call a text given to [Parse], and Dir is where its
	// paths start. An empty Dir is the working directory.
	Name, Dir string

	// Prompt, Tool and Vars are the arguments of the run, for formats that take them.
	Prompt string
	Tool   string
	Vars   map[string]string
	// ClaudeSkipPermissions starts the claude program with its permission prompts off.
	ClaudeSkipPermissions bool
	// Check asks for no such arguments, and without a Tool takes in all of a file's
	// tools. The workflow is then fit to check or to draw, and must not be run.
	Check bool
	// Steps is the registry that the file is meant for. With Check, a Go handler
	// that it lacks gets a warning.
	Steps map[string]engine.Step
}

type format struct {
	name   string
	detect func(root *document.Node) bool
	lower  func(doc *document.Document) *engine.Workflow
}

// known lists the formats in the order in which they are tried.
func known() []format {
	return []format{
		{"mimir", mimir.Detect, mimir.Lower},
		{"pforge", pforge.Detect, pforge.Lower},
		{"swarmsdk", swarmsdk.Detect, swarmsdk.Lower},
		{"prodigy", prodigy.Detect, prodigy.Lower},
	}
}

// Load reads a workflow file, and the lambda files that it names, wherever they are.
//
// The error for an invalid file joins a *sandbox.Error for every problem. The
// workflow then holds what could be read, or is nil: it is fit for
// [engine.Engine.Check], and must not be run.
func Load(path string, options Options) (*engine.Workflow, error) {
	data, err := userfile.Read(path, options.Policy, policies.LimitWorkflow)
	if err != nil {
		return nil, err
	}
	options.Name, options.Dir = path, filepath.Dir(path)
	return parse(data, options, false)
}

// Parse is [Load] for a workflow from elsewhere, such as a request: it can name
// only files that the policy may read.
func Parse(data []byte, options Options) (*engine.Workflow, error) {
	return parse(data, options, true)
}

func parse(data []byte, options Options, confined bool) (*engine.Workflow, error) {
	doc, format, err := open(data, options, confined)
	if err != nil {
		return nil, err
	}
	workflow := lower(doc, format)
	return workflow, doc.Err()
}

// read parses a text that may be as large as a workflow.
func read(data []byte, options Options, confined bool) (*document.Document, error) {
	dir, err := filepath.Abs(options.Dir)
	if err != nil {
		return nil, fmt.Errorf("finding the folder of %s: %w", options.Name, err)
	}
	source := document.Source{
		Name: options.Name, Dir: dir, Policy: options.Policy, Confined: confined,
		Prompt: options.Prompt, Tool: options.Tool, Vars: options.Vars, Check: options.Check, Steps: options.Steps,
		ClaudeSkipPermissions: options.ClaudeSkipPermissions,
	}
	if int64(len(data)) > options.Policy.Max(policies.LimitWorkflow) {
		doc := document.New(source)
		doc.Exceeded(nil, policies.LimitWorkflow)
		return nil, doc.Err()
	}
	source.Text = userfile.Text(data)
	doc := document.Parse(source)
	if doc.Root == nil {
		return nil, doc.Err()
	}
	return doc, nil
}

// open parses a workflow and tells its format.
func open(data []byte, options Options, confined bool) (*document.Document, format, error) {
	doc, err := read(data, options, confined)
	if err != nil {
		return nil, format{}, err
	}
	for _, format := range known() {
		if format.detect(doc.Root) {
			return doc, format, nil
		}
	}
	reportUnknownFormat(doc)
	return nil, format{}, doc.Err()
}

func reportUnknownFormat(doc *document.Document) {
	const unknown = "this is not a workflow of any known format"
	if doc.Root.Is(document.Null) {
		doc.Errorf(nil, "the file is empty")
		return
	}
	for key := range doc.Root.Pairs() {
		if meant, ok := suggest.Nearest(key.Text, []string{"tasks", "workflow", "swarm", "forge", "tools", "commands", "mode", "map"}); ok {
			doc.Errorf(key, "%s, since it has the unknown key %q", unknown, key.Text).Hint("did you mean %q?", meant)
			return
		}
	}
	doc.Errorf(doc.Root, unknown).
		Hint(`Mimir's has "tasks", SwarmSDK's "workflow" or "swarm", pforge's "forge", and Prodigy's is a list of steps or has "commands" or "mode"`)
}

// lower adds to a format's own work what all formats have in common.
func lower(doc *document.Document, format format) *engine.Workflow {
	workflow := format.lower(doc)
	workflow.Format, workflow.File, workflow.Dir, workflow.Source = format.name, doc.Name, doc.Dir, doc.Text
	workflow.Name = cmp.Or(workflow.Name, filepath.Base(cmp.Or(doc.Name, "workflow")))
	workflow.Policy = doc.OwnPolicy()
	if doc.AllowsTasks(nil, len(workflow.Tasks)) {
		doc.Add(workflow.Validate())
	}
	workflow.Files, workflow.Warnings = doc.Files, doc.Warnings()
	return workflow
}
