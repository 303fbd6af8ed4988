// Package prodigy lowers Prodigy's step lists and MapReduce workflows onto the
// engine's graph, and holds the steps that run them. Programs reach it through
// packages formats and steps.
//
// A list of steps is a chain of tasks, each of which hands the variables to the
// next as its state. A map is a task that selects the items and spawns a group
// with a task for each, and a hidden one that merges their commits and gathers
// their results. An item's steps, a handler and a foreach are nested graphs.
package prodigy

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/items"
)

const (
	kindStep  = "prodigy-step"
	kindItems = "prodigy-items"
	kindItem  = "prodigy-item"
	kindMerge = "prodigy-merge"

	itemsID = "items"
	mergeID = "items:merge"

	defaultParallel = 10
)

// Steps returns the steps that [Lower] uses, by their kinds.
func Steps() map[string]engine.Step {
	registry := new(sync.Mutex)
	return map[string]engine.Step{
		kindStep: listStep{}, kindItems: itemsStep{}, kindItem: itemStep{registry}, kindMerge: mergeStep{registry},
	}
}

// Detect reports whether a document is a Prodigy workflow. It takes any list
// that could hold a step, so formats with a stricter idea of a list come first.
func Detect(root *document.Node) bool {
	for _, item := range root.Items() {
		if item.Is(document.Mapping) || item.Is(document.String) {
			return true
		}
	}
	return cmp.Or(root.Get("commands"), root.Get("mode"), root.Get("map")) != nil
}

// Lower returns the workflow of a document, and records its problems there.
func Lower(doc *document.Document) *engine.Workflow {
	r := &reader{doc: doc, settings: settings{
		Vars: doc.Vars, SkipPermissions: doc.ClaudeSkipPermissions, Durations: strings.Contains(doc.Text, ".duration"),
	}}
	workflow, list := &engine.Workflow{}, doc.Root
	if doc.Root.Is(document.Mapping) {
		top := doc.Fields(doc.Root, "")
		workflow.Name, r.settings.Env = top.Text("name"), r.env(top)
		r.envWeight = len(top.Get("env").JSON())
		switch mode := strings.ToLower(top.Text("mode")); {
		case mode == "mapreduce":
			r.mapReduce(top, workflow)
			return workflow
		case top.Get("map") != nil && top.Get("commands") == nil:
			top.Errorf(cmp.Or(top.Get("mode"), doc.Root), `a workflow with a map needs "mode: mapreduce"`)
			top.WarnMisspelt("mode")
			return workflow
		case mode != "" && mode != "standard" && mode != "sequential":
			doc.Warnf(top.Get("mode"), "unknown mode %q has no effect", mode).Suggest(mode, []string{"mapreduce"})
		}
		top.WarnUnknown("name", "env", "mode", "policy", "commands")
		if !top.Require("commands") {
			return workflow
		}
		list = top.Get("commands")
	}
	workflow.Tasks = chain(r.settings, phaseSteps, r.requiredSteps(list, "commands"))
	if count := len(workflow.Tasks); count > 0 {
		workflow.Output = []string{workflow.Tasks[count-1].ID}
	}
	return workflow
}

// chain returns a task for each step, each after the one before.
func chain(settings settings, phase string, steps []step) []engine.Task {
	prefix := "step_"
	if phase == phaseSetup || phase == phaseReduce {
		prefix = phase + "_"
	}
	tasks := make([]engine.Task, len(steps))
	for i := range steps {
		s := &steps[i]
		tasks[i] = engine.Task{
			ID: cmp.Or(s.ID, prefix+strconv.Itoa(i+1)), Title: s.Name, Place: s.place, Uses: handlersIn(steps[i : i+1]),
			Step: kindStep, Spec: stepSpec{Settings: settings, Phase: phase, First: i == 0, Step: s}, Labels: map[string]any{"kind": s.kind()},
		}
		if s.Tolerated {
			tasks[i].OnFailure = engine.Continue
		}
		if i > 0 {
			tasks[i].DependsOn = []string{tasks[i-1].ID}
		}
	}
	return tasks
}

// kind says what a step does, in the words of its file.
func (s *step) kind() string {
	switch {
	case s.Script != nil:
		return "lambda"
	case s.Claude != "":
		return "claude"
	case s.Write != nil:
		return "write_file"
	case s.Foreach != nil:
		return "foreach"
	case s.Handler != nil:
		return "handler"
	}
	return "shell"
}

func (r *reader) mapReduce(top document.Fields, workflow *engine.Workflow) {
	top.WarnUnknown(slices.Concat(failureKeys(), []string{"name", "env", "mode", "policy", "setup", "map", "reduce", "error_policy"})...)
	setup := chain(r.settings, phaseSetup, r.steps(top.Value("setup"), "setup"))
	reduce := chain(r.settings, phaseReduce, r.steps(top.Value("reduce"), "reduce"))
	top.Require("map")
	spec := r.mapping(r.doc.Fields(top.Value("map"), "map"))
	r.failurePolicy(top, &spec)

	selection := engine.Task{
		ID: itemsID, Step: kindItems, Spec: spec, Uses: handlersIn(spec.Steps), Labels: map[string]any{"kind": "map"},
		Local: spec.local(), Place: r.doc.Place(top.Get("map")),
	}
	// The merge always runs, so that a map that gave up still brings back what succeeded.
	merge := engine.Task{ID: mergeID, Step: kindMerge, DependsOn: []string{itemsID}, Always: true, Hidden: true, Local: spec.local(), Labels: map[string]any{"kind": "merge"}}
	if len(setup) > 0 {
		selection.DependsOn = []string{setup[len(setup)-1].ID}
	}
	workflow.Output = []string{itemsID}
	if len(reduce) > 0 {
		reduce[0].DependsOn, reduce[0].After = []string{itemsID}, []string{mergeID}
		workflow.Output = []string{reduce[len(reduce)-1].ID}
	}
	workflow.Tasks = slices.Concat(setup, []engine.Task{selection, merge}, reduce)
}

func (r *reader) mapping(f document.Fields) mapSpec {
	f.WarnUnknown("input", "json_path", "filter", "sort_by", "distinct", "offset", "max_items",
		"agent_template", "max_parallel", "agent_timeout_secs", "timeout_config")
	f.Require("input")
	timeouts := r.doc.Fields(f.Value("timeout_config"), "timeout_config")
	timeouts.WarnUnknown("agent_timeout_secs")
	spec := mapSpec{
		Settings: r.settings, Phase: phaseMap, Input: f.Text("input"),
		Parallel: atLeastOne(f, "max_parallel", defaultParallel),
		Timeout:  cmp.Or(f.Duration("agent_timeout_secs"), timeouts.Duration("agent_timeout_secs")),
		Query: items.Query{
			JSONPath: f.Text("json_path"), Filter: f.Text("filter"), SortBy: f.Text("sort_by"),
			Distinct: f.Text("distinct"), Offset: f.Count("offset"), MaxItems: maxItems(f),
		},
	}
	for key, err := range spec.Query.Problems() {
		f.Errorf(f.Get(key), "%s is malformed: %v", key, err)
	}
	if f.Require("agent_template") {
		spec.Steps = r.requiredSteps(f.Get("agent_template"), "agent_template")
	}
	spec.Worktrees = anyStep(spec.Steps, (*step).runsCommand)
	return spec
}

func failureKeys() []string {
	return []string{"on_item_failure", "continue_on_failure", "max_failures"}
}

func (r *reader) failurePolicy(top document.Fields, spec *mapSpec) {
	nested := r.doc.Fields(top.Value("error_policy"), "error_policy")
	nested.WarnUnknown(failureKeys()...)
	holder := func(key string) document.Fields {
		if nested.Value(key) != nil {
			return nested
		}
		return top
	}
	spec.OnFailure, spec.MaxFailures = engine.ContinueAndFail, atLeastOne(holder("max_failures"), "max_failures", 0)
	switch f := holder("on_item_failure"); f.Text("on_item_failure") {
	case "", "dlq":
	case "skip":
		spec.OnFailure = engine.Continue
	case "stop":
		spec.MaxFailures = 1
	default:
		r.doc.Warnf(f.Get("on_item_failure"), "on_item_failure %q has no effect, so dlq applies", f.Get("on_item_failure").Text).
			Offer(f.Text("on_item_failure"), []string{"dlq", "skip", "stop"})
	}
	if f := holder("continue_on_failure"); f.Value("continue_on_failure") != nil && !f.Bool("continue_on_failure") {
		spec.MaxFailures = 1
	}
}
