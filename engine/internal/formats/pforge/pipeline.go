package pforge

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// A stage is one of a pipeline's steps. The engine has taken the word "step".
type stage struct {
	Tool      string          `json:"tool"`
	Input     json.RawMessage `json:"input,omitempty"`
	OutputVar string          `json:"outputVar,omitempty"`
	Condition string          `json:"condition,omitempty"`
	Continue  bool            `json:"continue,omitempty"`

	node  *document.Node
	place engine.Place
}

func (r *reader) pipeline(f document.Fields, t *tool) {
	f.Require("steps")
	steps, each := f.List("steps"), 4*len(t.Name)+len(strings.Join(t.optional(), " ")) // what each step's task repeats
	if !r.doc.AllowsTasks(steps, steps.Len()) || !r.doc.Spend(steps, 0, steps.Len()*each) {
		return
	}
	for _, node := range steps.Items() {
		step := r.doc.Fields(node, "step of")
		step.Name = t.Name
		if s := r.stage(step); s.Tool != "" {
			t.Stages = append(t.Stages, s)
		}
	}
}

func (r *reader) stage(f document.Fields) stage {
	f.WarnUnknown("tool", "input", "params", "output_var", "condition", "error_policy")
	f.Require("tool")
	s := stage{
		Tool: f.Text("tool"), OutputVar: f.Text("output_var"), Condition: r.condition(f),
		Continue: f.OneOf("error_policy", "fail_fast", "continue") == "continue",
		node:     f.Get("tool"), place: r.doc.Place(f.Get("tool")),
	}
	if f.Value("input") != nil && f.Value("params") != nil {
		r.doc.Warnf(f.Get("params"), `step of %q: "params" has no effect beside "input"`, f.Name)
	}
	if input := cmp.Or(f.Value("input"), f.Value("params")); input != nil {
		if _, whole := wholePath(input.Text); !whole && !input.Is(document.Mapping) {
			f.Errorf(input, "input must be a mapping or one template, not %v", input.Kind)
		}
		s.Input = input.JSON()
	}
	return s
}

// condition returns a step's path, with a leading "!" if it has one, and without spaces or braces.
func (r *reader) condition(f document.Fields) string {
	node := f.Get("condition")
	switch {
	case node == nil:
		return ""
	case node.Kind >= document.List:
		f.Errorf(node, "condition must be a text, not %v", node.Kind)
		return ""
	case strings.TrimSpace(node.Text) == "":
		r.doc.Warnf(node, "step of %q: an empty condition has no effect", f.Name)
		return ""
	}
	written := strings.TrimSpace(node.Text)
	path, reversed := strings.CutPrefix(written, "!")
	path = strings.TrimSpace(path)
	if inner, whole := wholePath(path); whole {
		path = inner
	} else if _, isPath := wholePath("{{" + path + "}}"); !isPath || strings.ContainsAny(path, "=<>") || node.Kind != document.String {
		r.doc.Warnf(node, "step of %q: the condition %q is read as the name of a variable", f.Name, written).
			Hint("work out a comparison in a lambda, and name its result here")
	}
	if reversed {
		return "!" + path
	}
	return path
}

// pipelineTasks lays out a call of a pipeline:
//
//   - NAME.0, hidden, holds the tools and makes the arguments the first state.
//   - NAME.1 and so on each depend on that and on the one before.
//   - NAME depends on them all, and always runs.
//
// Each tool is thus written once, however many steps reach it. A step's own spec
// has only the digest of what it reaches, so it changes with those tools and no others.
func pipelineTasks(pipeline *tool, tools toolbox, arguments *object) []engine.Task {
	ids := []string{pipeline.Name + ".0"}
	tasks := []engine.Task{{ID: ids[0], Step: kindStart, Spec: start{tools, arguments}, Hidden: true, Labels: pipeline.labels(), Place: pipeline.place}}
	optional, names := pipeline.optional(), []string{}
	for i, s := range pipeline.Stages {
		reach := tools[s.Tool].Reach
		task := engine.Task{
			ID: pipeline.Name + "." + strconv.Itoa(i+1), Title: s.Tool, Step: kindStage, DependsOn: []string{ids[0]},
			Spec: stageSpec{s, reach.Shell, reach.Digest, optional, pipeline.Timeout}, Uses: reach.Handlers, Labels: tools[s.Tool].labels(), Place: s.place,
		}
		if i > 0 {
			task.DependsOn = append(task.DependsOn, ids[i])
		}
		if s.Continue {
			task.OnFailure = engine.Continue
		}
		tasks, ids, names = append(tasks, task), append(ids, task.ID), append(names, s.Tool)
	}
	return append(tasks, engine.Task{ID: pipeline.Name, Step: kindResult, Spec: names, DependsOn: ids, Always: true, Labels: pipeline.labels(), Place: pipeline.place})
}

// A start is the spec of a pipeline's first task.
type start struct {
	Tools     toolbox `json:"tools"`
	Arguments *object `json:"arguments"`
}

type startStep struct{}

func (startStep) Run(_ context.Context, job *engine.Job) (engine.Outcome, error) {
	spec, err := engine.SpecOf[start](job.Task)
	if err != nil {
		return engine.Outcome{}, err
	}
	state, err := json.Marshal(progress{Variables: spec.Arguments})
	return engine.Outcome{State: state}, err
}

func (startStep) Pin(*engine.Job, string) (engine.Outcome, error) {
	return engine.Outcome{}, failure("The steps of a pipeline count from 1")
}

func (startStep) Scripts(task *engine.Task) ([]sandbox.Script, error) {
	spec, err := engine.SpecOf[start](task)
	return spec.Tools.scripts(), err
}

type stageResult struct {
	Tool    string          `json:"tool"`
	Success bool            `json:"success"`
	Output  json.RawMessage `json:"output"`
	Error   *string         `json:"error"`
}

// sumUp is the step of a pipeline's last task, whose spec names the tool of each step.
func sumUp(_ context.Context, job *engine.Job) (engine.Outcome, error) {
	names, err := engine.SpecOf[[]string](job.Task)
	if err != nil {
		return engine.Outcome{}, err
	}
	last, err := progressOf(job)
	if err != nil {
		return engine.Outcome{}, err
	}
	results := []stageResult{}
	for i, input := range job.Inputs[1:] {
		switch {
		case input.Status == engine.Success:
			results = append(results, stageResult{Tool: names[i], Success: true, Output: valueOf(input.Output)})
		case input.Error == nil:
		case input.Task.OnFailure == engine.Continue && input.ID != last.TimedOutAt:
			results = append(results, stageResult{Tool: names[i], Error: &input.Error.Message})
		default:
			cause := *input.Error
			cause.Message = fmt.Sprintf("step %d (%s): %s", i+1, names[i], cause.Message)
			return engine.Outcome{}, &cause
		}
	}
	output, err := encode(struct {
		Results   []stageResult `json:"results"`
		Variables *object       `json:"variables"`
	}{results, last.Variables})
	if most := job.Policy.Max(policies.LimitOutput); int64(len(output)) > most {
		return engine.Outcome{}, policies.LimitOutput.Exceeded(most)
	}
	return engine.Outcome{Output: output}, err
}
