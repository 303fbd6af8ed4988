package engine

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// A Workflow is a graph of tasks. Running it does not change it, so several
// runs may share one.
type Workflow struct {
	// Name is what lists of runs call it.
	Name string `json:"name,omitempty"`
	// Format names the kind of file that it was read from, such as "mimir".
	Format string `json:"format,omitempty"`
	// File is the path as the user gave it, and Dir its absolute folder.
	File string `json:"file,omitempty"`
	Dir  string `json:"dir,omitempty"`

	Tasks []Task `json:"tasks"`
	// Output names the tasks whose outputs, joined by a newline, are the run's.
	// The default is the visible tasks on which nothing depends. A task that
	// spawns a group stands for the group's tasks.
	Output []string `json:"output,omitempty"`
	// Timeout bounds the whole run. Zero is no bound.
	Timeout time.Duration `json:"timeout,omitempty"`
	// Policy, if set, narrows the rights of a run.
	Policy *policies.Settings `json:"policy,omitempty"`

	// Env names the environment variables that its file refers to, and that were set and granted.
	Env []string `json:"env,omitempty"`

	// Files lists the other files that its own names, such as lambdas, even those that could not be read.
	Files []string `json:"-"`
	// Source is the text that it was read from, if any.
	Source string `json:"-"`
	// Warnings holds what is odd in the file, but does not make it invalid.
	Warnings []*sandbox.Error `json:"-"`
}

// A Task is one node of a workflow.
type Task struct {
	ID string `json:"id"`
	// Title is the ID unless given.
	Title string `json:"title,omitempty"`
	// Step is the kind of step that runs it, a key of [Engine.Steps].
	Step string `json:"step"`
	// Spec is what the step needs to know, as any value that survives JSON.
	// Read it with [SpecOf].
	Spec any `json:"spec,omitempty"`
	// Uses lists the kinds of step that it may run through [Job.Nested]. The run
	// does not start unless they are registered.
	Uses []string `json:"uses,omitempty"`

	// DependsOn lists the tasks whose results are this one's inputs.
	DependsOn []string `json:"dependsOn,omitempty"`
	// After lists tasks that come first, as dependencies do, but are not inputs.
	After []string `json:"after,omitempty"`
	// Always runs the task even where a failure before it would skip it. It
	// does not outlast a cancelled run.
	Always bool `json:"always,omitempty"`
	// Hidden leaves the task out of [Result.Tasks].
	Hidden bool `json:"hidden,omitempty"`

	// Local, if set, names what ties the task to the machine that has the
	// workflow, such as "git worktrees". A scheduler that uses others refuses it.
	Local string `json:"local,omitempty"`

	// Retries is how many more tries follow a failure.
	Retries int `json:"retries,omitempty"`
	// Timeout bounds each try. Zero is no bound.
	Timeout   time.Duration `json:"timeout,omitempty"`
	OnFailure OnFailure     `json:"onFailure,omitempty"`

	// Agent, AgentRole and LambdaName say how lambdas that depend on the task
	// see it: as an agent with a role, or as a transformer with a name, which
	// is the title unless given.
	Agent      bool   `json:"agent,omitempty"`
	AgentRole  string `json:"agentRole,omitempty"`
	LambdaName string `json:"lambdaName,omitempty"`

	// Labels mean nothing to the engine, and are there for listeners. Under
	// "kind", a format says what the task does in the words of its file.
	Labels map[string]any `json:"labels,omitempty"`
	// Place is where errors point to.
	Place Place `json:"place,omitzero"`
}

// OnFailure says what a task's failure does to the rest of the run.
type OnFailure string

// The choices for [Task.OnFailure].
const (
	SkipDependents  OnFailure = ""         // what depends on it is skipped, and the run fails
	ContinueAndFail OnFailure = "fail"     // what depends on it runs, and then the run fails
	Continue        OnFailure = "continue" // what depends on it runs, and the run can succeed
)

// A Place is where a task stands in its file. Lines and columns count from 1.
type Place struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// SpecOf returns a task's Spec as a T, whether it is one still or has been
// through JSON.
func SpecOf[T any](task *Task) (T, error) {
	spec, ok := task.Spec.(T)
	if ok || task.Spec == nil {
		return spec, nil
	}
	data, err := json.Marshal(task.Spec)
	if err == nil {
		err = json.Unmarshal(data, &spec)
	}
	if err != nil {
		return spec, fmt.Errorf("reading the spec of a %s step: %w", task.Step, err)
	}
	return spec, nil
}

// UnmarshalJSON keeps the Spec as raw JSON, so that its numbers stay exact.
func (t *Task) UnmarshalJSON(data []byte) error {
	type fields Task
	decoded := struct {
		*fields
		Spec json.RawMessage `json:"spec"`
	}{fields: (*fields)(t)}
	if err := json.Unmarshal(data, &decoded); err != nil {
		return err
	}
	if decoded.Spec != nil {
		t.Spec = decoded.Spec
	}
	return nil
}

// problem returns err as a fault of the task, at its place in the file.
func (t *Task) problem(err error) *sandbox.Error {
	problem := *sandbox.AsError(err)
	problem.Message = fmt.Sprintf("task %.200q: %s", t.ID, problem.Error())
	problem.File, problem.Line, problem.Column, problem.Excerpt = t.Place.File, t.Place.Line, t.Place.Column, ""
	return &problem
}
