// Package swarmsdk lowers SwarmSDK's workflows and swarms onto the engine's
// graph. Programs reach it through packages formats and steps.
//
// SwarmSDK runs one node at a time, in an order that the file alone decides. So
// each node becomes a task that comes after the one before it, and takes all
// that the run has gathered from that task's state.
package swarmsdk

import (
	"cmp"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/document"
)

const (
	kindNode = "swarmsdk"

	defaultRunTimeout = 30 * time.Minute
)

// Steps returns the steps that the format lowers onto, by kind.
func Steps() map[string]engine.Step { return map[string]engine.Step{kindNode: nodeStep{}} }

// Detect reports whether a document is meant as a SwarmSDK file, of any version.
func Detect(root *document.Node) bool {
	return root.Get("workflow") != nil || root.Get("swarm") != nil || isVersion2(root)
}

func isVersion2(root *document.Node) bool {
	version := root.Get("version")
	return version != nil && (version.Text == "2" || version.Text == "2.0")
}

// Lower returns the workflow of a document, and records its problems there.
func Lower(doc *document.Document) *engine.Workflow {
	top := doc.Fields(doc.Root, "")
	r := reader{doc: doc, variables: newExpander(doc), agents: map[string]*definition{}}
	r.variables.expandFile(doc)
	top.WarnUnknown("version", "workflow", "swarm", "policy")
	if !isVersion2(doc.Root) {
		top.Errorf(cmp.Or(top.Get("version"), doc.Root), "a SwarmSDK file requires version: 2")
	}
	section, readTasks := "workflow", r.workflow
	if r.isSwarm = top.Value("swarm") != nil; r.isSwarm {
		section, readTasks = "swarm", r.swarm
		if other := top.Value("workflow"); other != nil {
			top.Errorf(other, "the file has both a workflow and a swarm").Hint("keep one of them")
		}
	}
	workflow := &engine.Workflow{}
	if f := doc.Fields(top.Value(section), section); top.Require(section) && f.Is(document.Mapping) {
		f.Require("name")
		workflow.Name, workflow.Timeout = f.Text("name"), cmp.Or(r.duration(f, "execution_timeout"), defaultRunTimeout)
		if r.defineAgents(f); doc.Exhausted() {
			return workflow
		}
		workflow.Tasks = append(readTasks(f), r.variables.vetoes...)
		workflow.Env = r.variables.used
	}
	return workflow
}

type reader struct {
	doc       *document.Document
	variables *expander
	isSwarm   bool
	agents    map[string]*definition
	// agentNames and nodeNames are in the order of the file.
	agentNames, nodeNames []string
}

// known returns a key's value, unless an unset variable leaves it open. Such a
// value is not judged, since it may be right in the run.
func (r *reader) known(f document.Fields, key string) *document.Node {
	if value := f.Value(key); !r.variables.open[value] {
		return value
	}
	return nil
}

// name is known for a value that must be a text.
func (r *reader) name(f document.Fields, key string) *document.Node {
	if f.Text(key) == "" {
		return nil
	}
	return r.known(f, key)
}

// names reads a list of names, with their places and each once.
func (r *reader) names(f document.Fields, key string) []*document.Node {
	f.Texts(key) // for its problems
	var names []*document.Node
	seen := map[string]bool{}
	for _, item := range f.Get(key).Items() {
		if item.Kind != document.Null && item.Kind < document.List && !r.variables.open[item] && !seen[item.Text] {
			names, seen[item.Text] = append(names, item), true
		}
	}
	return names
}

func (r *reader) duration(f document.Fields, key string) time.Duration {
	if r.known(f, key) == nil {
		return 0
	}
	return f.Duration(key)
}

// flag reads true or false, also from the text that a variable leaves.
func (r *reader) flag(f document.Fields, key string, absent bool) bool {
	switch value := r.known(f, key); {
	case value == nil:
		return absent
	case value.Text == "true", value.Text == "false":
		return value.Text == "true"
	}
	return f.Bool(key)
}
