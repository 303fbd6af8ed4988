// Package enginetest is the suite that every scheduler must pass.
//
// Its workflows survive JSON and its steps need no sandbox. They do share
// memory with the test, so a scheduler must run them in the test's process.
package enginetest

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/runtimes"
)

// A Scheduler runs a workflow with the given steps, and answers as [engine.Engine.Run] does.
type Scheduler func(ctx context.Context, steps map[string]engine.Step, workflow *engine.Workflow, options engine.Options) (*engine.Result, error)

// Run runs the suite.
func Run(t *testing.T, scheduler Scheduler) {
	for _, cases := range []map[string]func(*harness){graphCases(), timeCases(), groupCases()} {
		for name, test := range cases {
			t.Run(name, func(t *testing.T) {
				h := &harness{T: t, scheduler: scheduler, tries: map[string]int{}, steps: map[string]engine.Step{}}
				h.ctx, h.cancel = context.WithCancel(t.Context())
				defer h.cancel()
				h.options.KeepOutputs = true
				h.steps["scripted"] = engine.StepFunc(h.runScripted)
				test(h)
			})
		}
	}
}

// A script is the spec of a scripted task, whose output is its id followed by its inputs' outputs.
type script struct {
	// Failures is the number of tries that fail, or -1 for all.
	Failures int
	// Hang waits for the context to end.
	Hang bool
	// Outcome is returned with the output filled in.
	Outcome engine.Outcome
	Skip    bool
}

const always = -1

type harness struct {
	*testing.T
	scheduler Scheduler
	ctx       context.Context
	cancel    context.CancelFunc
	steps     map[string]engine.Step
	workflow  engine.Workflow
	options   engine.Options

	mu     sync.Mutex
	tries  map[string]int
	events []engine.Event
}

func (h *harness) runScripted(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
	spec, err := engine.SpecOf[script](job.Task)
	if err != nil {
		return engine.Outcome{}, err
	}
	h.mu.Lock()
	h.tries[job.Task.ID]++
	try := h.tries[job.Task.ID]
	h.mu.Unlock()
	outcome := spec.Outcome
	switch {
	case spec.Hang:
		<-ctx.Done()
		return outcome, ctx.Err()
	case spec.Skip:
		return engine.Outcome{Skipped: true}, nil
	case spec.Failures == always || try <= spec.Failures:
		job.Log(runtimes.Log{Text: fmt.Sprint("try ", try)})
		return outcome, runtimes.Errorf(runtimes.KindException, "try %d failed", try)
	}
	outcome.Output = job.Task.ID
	if len(job.Inputs) > 0 {
		var inputs []string
		for _, input := range job.Inputs {
			if inputs = append(inputs, input.Output); input.Status != engine.Success {
				inputs[len(inputs)-1] = input.ID + ":" + string(input.Status)
			}
		}
		outcome.Output += "(" + strings.Join(inputs, " ") + ")"
	}
	return outcome, nil
}

func task(id string, spec script, dependsOn ...string) engine.Task {
	return engine.Task{ID: id, Step: "scripted", Spec: spec, DependsOn: dependsOn}
}

// add appends a scripted task, which may be changed until the next one is added.
func (h *harness) add(id string, spec script, dependsOn ...string) *engine.Task {
	h.workflow.Tasks = append(h.workflow.Tasks, task(id, spec, dependsOn...))
	return &h.workflow.Tasks[len(h.workflow.Tasks)-1]
}

// addFunc appends a task with a step of its own.
func (h *harness) addFunc(id string, step engine.StepFunc, dependsOn ...string) *engine.Task {
	added := h.add(id, script{}, dependsOn...)
	added.Step, h.steps[id] = id, step
	return added
}

func (h *harness) try() (*engine.Result, error) {
	h.events = nil
	options := h.options
	options.OnEvent = func(event engine.Event) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.events = append(h.events, event)
	}
	return h.scheduler(h.ctx, h.steps, &h.workflow, options)
}

// run runs the workflow, and expects a status for it and a listing such as "a:success b:skipped".
func (h *harness) run(status engine.Status, listing string) *engine.Result {
	h.Helper()
	result, err := h.try()
	if result == nil {
		h.Fatalf("the run did not start: %v", err)
	}
	var listed []string
	for _, task := range result.Tasks {
		listed = append(listed, task.ID+":"+string(task.Status))
	}
	if got := strings.Join(listed, " "); got != listing || result.Status != status || (err == nil) != (status == engine.Success) {
		h.Fatalf("got %s (%v) with %s\nwant %s with %s", result.Status, err, got, status, listing)
	}
	return result
}

func (h *harness) equal(what string, got, want any) {
	h.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		h.Errorf("%s is %q, want %q", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

// timeline lists the starts and ends of tasks, as in "+a -a +b -b".
func (h *harness) timeline() string {
	var marks []string
	for _, event := range h.events {
		if sign := map[engine.EventType]string{engine.TaskStarted: "+", engine.TaskFinished: "-"}[event.Type]; sign != "" {
			marks = append(marks, sign+event.Task.ID)
		}
	}
	return strings.Join(marks, " ")
}

// mostAtOnce returns the most tasks that had started and not ended.
func (h *harness) mostAtOnce() (most int) {
	running := map[string]bool{}
	for _, mark := range strings.Fields(h.timeline()) {
		if delete(running, mark[1:]); mark[0] == '+' {
			running[mark[1:]] = true
		}
		most = max(most, len(running))
	}
	return most
}

func withState(state string) script {
	return script{Outcome: engine.Outcome{State: json.RawMessage(state)}}
}

func showState(_ context.Context, job *engine.Job) (engine.Outcome, error) {
	return engine.Outcome{Output: string(job.State())}, nil
}
