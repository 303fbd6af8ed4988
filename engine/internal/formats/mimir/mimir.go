// Package mimir lowers the workflows that Mimir's studio saves onto the engine's
// graph. Programs reach it through package formats.
package mimir

import (
	"cmp"
	"slices"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/engine/internal/suggest"
	"github.com/sluice-run/sluice/engine/steps/agent"
)

const (
	defaultModel      = "gpt-4.1"
	defaultQCAttempts = 2
)

// Detect reports whether a document is a Mimir workflow: a mapping with tasks,
// or a bare list of them. It takes a list whose entries have a key that only
// tasks have, or none that a task would not have.
func Detect(root *document.Node) bool {
	if !root.Is(document.List) {
		return root.Get("tasks") != nil
	}
	taskKeys := []string{"taskType", "dependencies", "parallelGroup", "continueOnError", "lambdaScript", "lambdaFile", "lambdaId",
		"prompt", "agentRoleDescription", "recommendedModel", "qcRole"}
	bare := true
	for _, item := range root.Items() {
		bare = bare && item.Is(document.Mapping)
		for key := range item.Pairs() {
			switch {
			case slices.Contains(taskKeys, key.Text):
				return true
			case bare && !slices.Contains([]string{"id", "title", "description", "retries", "timeout"}, key.Text):
				meant, near := suggest.Nearest(key.Text, taskKeys)
				bare = near && meant != "lambdaId" // which Prodigy's "lambda" is near, too
			}
		}
	}
	return bare
}

// Lower returns the workflow of a document, and records its problems there.
func Lower(doc *document.Document) *engine.Workflow {
	workflow, tasks := &engine.Workflow{}, doc.Root
	r := reader{doc: doc}
	if doc.Root.Is(document.Mapping) {
		top := doc.Fields(doc.Root, "")
		top.WarnUnknown("tasks", "lambdas", "policy", "name", "description", "version",
			"parallelGroups", "agentTemplates", "projectPlan", "$schema")
		if name := top.Get("name"); name.Is(document.String) {
			workflow.Name = name.Text
		}
		r.indexLibrary(top.List("lambdas"))
		if tasks = top.List("tasks"); tasks == nil && top.Value("tasks") != nil {
			return workflow
		}
	}
	if tasks.Len() == 0 {
		doc.Errorf(cmp.Or(tasks, doc.Root), "the workflow has no tasks")
	}
	if !doc.AllowsTasks(tasks, tasks.Len()) {
		return workflow
	}
	workflow.Tasks = make([]engine.Task, 0, tasks.Len())
	for _, node := range tasks.Items() {
		if task := r.task(doc.Fields(node, "task")); task.ID != "" {
			workflow.Tasks = append(workflow.Tasks, task)
		}
	}
	return workflow
}

type reader struct {
	doc     *document.Document
	library map[string]*entry
	// libraryIDs is in the order of the file.
	libraryIDs []string
}

func (r *reader) task(f document.Fields) engine.Task {
	if f.Require("id") {
		f.Name = f.Text("id")
	}
	f.WarnUnknown("id", "taskType", "title", "dependencies", "parallelGroup", "continueOnError", "retries", "timeout",
		"lambdaScript", "lambdaFile", "lambdaId", "lambdaLanguage", "lambdaName",
		"prompt", "agentRoleDescription", "recommendedModel", "qcRole", "verificationCriteria", "maxRetries",
		// The studio's own, which have no effect in Mimir either.
		"description", "position", "order", "context", "successCriteria", "estimatedDuration", "estimatedToolCalls",
		"inputMapping", "outputMapping")
	if dependencies := f.Get("dependencies"); !r.doc.AllowsTasks(dependencies, dependencies.Len()) {
		return engine.Task{}
	}
	task := engine.Task{
		ID:        f.Name,
		Title:     f.Text("title"),
		DependsOn: f.Texts("dependencies"),
		Retries:   f.Count("retries"),
		Place:     r.doc.Place(f.Get("id")),
	}
	if f.Bool("continueOnError") {
		task.OnFailure = engine.Continue
	}
	if group := f.Value("parallelGroup"); group != nil {
		task.Labels = map[string]any{"parallelGroup": group.JSON()}
	}
	switch taskType := f.Text("taskType"); taskType {
	case "", "agent":
		r.agent(f, &task)
	case "transformer":
		r.transformer(f, &task)
	default:
		f.Errorf(f.Get("taskType"), "unknown taskType %q", taskType).Offer(taskType, []string{"agent", "transformer"})
	}
	return task
}

func (r *reader) agent(f document.Fields, task *engine.Task) {
	spec := agent.Spec{
		Role:   f.Text("agentRoleDescription"),
		Prompt: f.Text("prompt"),
		Model:  cmp.Or(f.Text("recommendedModel"), defaultModel),
	}
	if role := f.Text("qcRole"); role != "" {
		spec.QC = &agent.QC{Role: role, Attempts: cmp.Or(f.Count("maxRetries"), defaultQCAttempts)}
		if criteria := f.Value("verificationCriteria"); criteria.Is(document.String) {
			spec.QC.Criteria = []string{criteria.Text}
		} else {
			spec.QC.Criteria = f.Texts("verificationCriteria")
		}
	}
	if script := cmp.Or(f.Value("lambdaScript"), f.Value("lambdaFile"), f.Value("lambdaId")); script != nil {
		r.doc.Warnf(script, "task %q is an agent, so its lambda has no effect", task.ID).
			Hint(`set "taskType": "transformer" to run it`)
	}
	task.Step, task.Spec, task.Timeout = agent.Kind, spec, f.Duration("timeout")
	task.Agent, task.AgentRole = true, spec.Role
}
