package store

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// This file has the JSON in the store's columns. A field may be added, and never changed.

// storedRun is runs.summary.
type storedRun struct {
	Run
	Policy    policies.Policy `json:"policy"`
	Parallel  int             `json:"parallel,omitempty"`
	Arguments Arguments       `json:"arguments,omitzero"`
}

func (p *packer) run(run Run) string {
	return p.json(storedRun{run, run.Policy, run.Parallel, run.Arguments})
}

// storedInputs is runs.inputs.
type storedInputs struct {
	Workflow text            `json:"workflow"` // a storedWorkflow
	Source   text            `json:"source,omitzero"`
	Pins     map[string]text `json:"pins,omitempty"`
}

// A storedWorkflow has each task's spec as a text, so that a script outlasts edits around it.
type storedWorkflow struct {
	engine.Workflow
	Specs []text `json:"specs"`
}

func (p *packer) inputs(workflow *engine.Workflow, pins map[string]string) string {
	lowered := storedWorkflow{Workflow: *workflow, Specs: make([]text, len(workflow.Tasks))}
	lowered.Tasks = slices.Clone(workflow.Tasks)
	mask := newMask(workflow.Env)
	for i := range lowered.Tasks {
		if task := &lowered.Tasks[i]; task.Spec != nil {
			lowered.Specs[i], task.Spec = p.text(mask(p.json(task.Spec))), nil
		}
	}
	stored := storedInputs{Workflow: p.text(p.json(lowered)), Source: p.text(workflow.Source), Pins: map[string]text{}}
	for id, output := range pins {
		stored.Pins[id] = p.text(output)
	}
	return p.json(stored)
}

// outline returns a workflow without its specs and source.
func (u *unpacker) outline(inputs storedInputs) (lowered storedWorkflow) {
	u.json(u.text(inputs.Workflow), &lowered)
	return lowered
}

func (u *unpacker) workflow(inputs storedInputs) *engine.Workflow {
	lowered := u.outline(inputs)
	read := map[text]json.RawMessage{} // many tasks may name one large script
	for i := range min(len(lowered.Tasks), len(lowered.Specs)) {
		stored := lowered.Specs[i]
		if read[stored] == nil {
			read[stored] = json.RawMessage(u.text(stored))
		}
		if len(read[stored]) > 0 {
			lowered.Tasks[i].Spec = read[stored]
		}
	}
	lowered.Source = u.text(inputs.Source)
	return &lowered.Workflow
}

// storedTask is tasks.result: a result in which texts take the place of the fields that can be large.
type storedTask struct {
	engine.TaskResult
	Output text `json:"output,omitzero"`
	State  text `json:"state,omitzero"`
	Logs   text `json:"logs,omitzero"`  // JSON
	Group  text `json:"group,omitzero"` // JSON
}

func (p *packer) logs(logs []sandbox.Log) text {
	if len(logs) == 0 {
		return text{}
	}
	return p.text(p.json(logs))
}

func (p *packer) task(result *engine.TaskResult) string {
	stored := storedTask{TaskResult: *result, Output: p.text(result.Output), State: p.text(string(result.State)), Logs: p.logs(result.Logs)}
	if result.Group != nil {
		stored.Group = p.text(p.json(result.Group))
	}
	return p.json(stored)
}

// listed returns the result as a run lists it, but for its texts.
func (t *storedTask) listed() engine.TaskResult {
	result := t.TaskResult
	result.Overrule, result.RunError = nil, ""
	return result
}

func (u *unpacker) withTexts(result engine.TaskResult, output, logs text) engine.TaskResult {
	result.Output, result.Logs = u.text(output), []sandbox.Log{}
	u.json(u.text(logs), &result.Logs)
	return result
}

func (u *unpacker) group(stored *storedTask) (group *engine.Group) {
	u.json(u.text(stored.Group), &group)
	return group
}

// kept returns a result with what the tasks that follow need of it.
func (u *unpacker) kept(stored *storedTask) engine.TaskResult {
	result := u.withTexts(stored.listed(), stored.Output, stored.Logs)
	result.Group, result.Skipped = u.group(stored), result.Status == engine.Skipped
	if state := u.text(stored.State); state != "" {
		result.State = json.RawMessage(state)
	}
	return result
}

// storedCall is calls.result.
type storedCall struct {
	Output   text            `json:"output,omitzero"`
	Logs     text            `json:"logs,omitzero"` // JSON
	Warnings []string        `json:"warnings,omitempty"`
	Duration time.Duration   `json:"duration"`
	Error    *sandbox.Error  `json:"error,omitempty"`
	Cached   bool            `json:"cached,omitempty"`
	Record   json.RawMessage `json:"record"`
}

func (p *packer) call(call *engine.LambdaResult) string {
	record, err := call.Record.Encode(func(data string) (string, error) { return p.text(data).Blob, nil })
	p.err = cmp.Or(p.err, err)
	return p.json(storedCall{
		Output: p.text(call.Output), Logs: p.logs(call.Logs), Warnings: call.Warnings, Duration: call.Duration,
		Error: call.Error, Cached: call.Cached, Record: record,
	})
}

func (u *unpacker) call(key, data string) *engine.LambdaResult {
	var stored storedCall
	u.json(data, &stored)
	call := &engine.LambdaResult{Key: key, Error: stored.Error, Cached: stored.Cached}
	call.Output, call.Warnings, call.Duration = u.text(stored.Output), stored.Warnings, stored.Duration
	if u.json(u.text(stored.Logs), &call.Logs); u.err == nil {
		call.Record, u.err = sandbox.DecodeRecord(stored.Record, u.blob)
	}
	return call
}
