package pforge

import (
	"context"
	"errors"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// A call is a tool with its checked arguments, and the spec of a task that calls one directly.
type call struct {
	Tool      *tool   `json:"tool"`
	Arguments *object `json:"arguments,omitempty"`

	// within and tools are set for a step of a pipeline.
	within *progress
	tools  toolbox
}

func callTask(t *tool, arguments *object) engine.Task {
	return engine.Task{ID: t.Name, Step: kindCall, Spec: call{Tool: t, Arguments: arguments}, Uses: t.Reach.Handlers, Labels: t.labels(), Place: t.place}
}

// labels says what sort of tool a task calls.
func (t *tool) labels() map[string]any {
	if t.Script != nil {
		return map[string]any{"kind": "lambda"}
	}
	return map[string]any{"kind": t.Type}
}

// callStep runs a direct call of any tool but a pipeline.
type callStep struct{}

func (callStep) Run(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
	c, err := engine.SpecOf[call](job.Task)
	if err != nil {
		return engine.Outcome{}, err
	}
	output, err := c.run(ctx, job)
	if err == nil && c.Tool.skips(output) {
		return engine.Outcome{Skipped: true}, nil
	}
	return engine.Outcome{Output: output}, err
}

func (callStep) Veto(task *engine.Task, policy policies.Policy) error {
	c, err := engine.SpecOf[call](task)
	if err != nil || !c.Tool.Reach.Shell {
		return err
	}
	return policy.CheckShell()
}

func (callStep) Scripts(task *engine.Task) ([]sandbox.Script, error) {
	c, err := engine.SpecOf[call](task)
	if err != nil || c.Tool.Script == nil {
		return nil, err
	}
	return []sandbox.Script{*c.Tool.Script}, nil
}

// run returns the tool's output, of which valueOf gives its value.
func (c call) run(ctx context.Context, job *engine.Job) (string, error) {
	switch t := c.Tool; {
	case t.Type == typeCLI:
		return c.command(ctx, job)
	case t.Type == typeHTTP:
		return c.request(ctx, job)
	case t.Type == typePipeline:
		return nested(ctx, job, pipelineTasks(t, c.tools, c.Arguments))
	case t.Script != nil:
		return c.lambda(ctx, job)
	default:
		return nested(ctx, job, []engine.Task{{ID: job.Task.ID, Title: t.Name, Step: t.Handler, Spec: c.Arguments.json(), Timeout: t.Timeout}})
	}
}

func (c call) scope(job *engine.Job) *scope {
	return newScope(c.Arguments, c.Tool.optional(), job.Policy)
}

func (c call) lambda(ctx context.Context, job *engine.Job) (string, error) {
	var input object
	input.set("tool", quote(c.Tool.Name))
	input.set("params", c.Arguments.json())
	tasks := []sandbox.TaskResult{}
	if c.within != nil {
		input.set("variables", c.within.Variables.json())
		if latest := c.within.Latest; latest != nil {
			tasks = append(tasks, *latest)
		}
	}
	return job.Lambda(ctx, engine.LambdaCall{
		Script: *c.Tool.Script, Name: c.Tool.Handler, Tasks: tasks, Timeout: c.Tool.Timeout,
		Extra: map[string]any{"pforge": input.json()},
	})
}

// nested runs tasks, and answers as the last of them did.
func nested(ctx context.Context, job *engine.Job, tasks []engine.Task) (string, error) {
	result, err := job.Nested(ctx, tasks, nil)
	if result == nil || err != nil && ctx.Err() != nil {
		return "", errors.Join(ctx.Err(), err)
	}
	last := result.Tasks[len(result.Tasks)-1]
	if last.Error != nil {
		return last.Output, last.Error
	}
	return last.Output, err
}

// skips reports whether an output is a handler's {"$skip": true}.
func (t *tool) skips(output string) bool {
	const longest = 256 // leaves room for any indentation, and spares parsing real outputs
	return t.Type == typeNative && len(output) <= longest && string(valueOf(output)) == `{"$skip":true}`
}
