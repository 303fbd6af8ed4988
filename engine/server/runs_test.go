package server

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/llm/llmtest"
	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/policies"
)

func TestLambda(t *testing.T) {
	s := newSite(t, Options{})
	s.ask(200, "POST /v1/lambda", object{"language": "typescript", "script": "console.log(1 as number); return tasks[1].workerOutput", "inputs": []string{"a", "b"}}).
		has("status", "success", "output", "b", "logs.0.text", "1", "warnings", "[]", "effects", "")
	s.ask(200, "POST /v1/lambda", object{"language": "javascript", "script": "return input.more", "input": object{"more": "x"}}).has("output", "x")
	s.ask(200, "POST /v1/lambda", object{"language": "javascript", "script": "\n" + reads("note"), "effects": true}).
		has("status", "failure", "error.line", "2", "effects.0.error.kind", "denied")
	for body, want := range map[string]string{
		``:                                  `\"script\" is missing`,
		`{`:                                 "not valid JSON",
		`[]`:                                "must be a JSON object",
		`{} {}`:                             "goes on after",
		`{"script": 1}`:                     "cannot be a JSON number",
		`{"polcy": {}}`:                     "unknown field",
		`{"script": "", "language": "lua"}`: "must be javascript",
		`{"script": "", "language": "python", "policy": {"raed": []}}`: "raed",
	} {
		s.ask(400, "POST /v1/lambda", body).mentions(want)
	}
	s.ask(200, "GET /metrics", nil).mentions(`sluice_lambda_duration_seconds_count{language="javascript",outcome="denied"} 1`)
	s.ask(200, "GET /v1/runs", nil).has("#", "0")
}

func TestARunOutlivesTheServer(t *testing.T) {
	s := newSite(t, Options{})
	tasks := workflow(object{"id": "ask", "prompt": "Say"}, task("a/b", "return tasks[0].workerOutput + '!'", "ask"),
		task("bad", "\nthrow new Error('no')", "a/b"), task("last", "return 1", "bad"))
	id := s.ask(200, "POST /v1/runs", object{"workflow": tasks, "pins": object{"ask": "hi"}, "wait": true}).has("status", "failure", "tasks.1.output", "hi!").get("runId")
	for _, s := range []*site{s, s.restarted()} {
		run := "/v1/runs/" + id
		s.ask(200, "GET /v1/runs", nil).has("#", "1", "0.runId", id, "0.taskCounts.failed", "1")
		s.ask(200, "GET /v1/runs?offset=1", nil).has("#", "0")
		s.ask(200, "GET "+run, nil).has("tasks.#.status", `["success","success","failure","skipped"]`, "tasks.0.pinned", "true", "tasks.2.dependsOn", `["a/b"]`)
		s.ask(200, "GET "+run+"/tasks/ask", nil).has("prompt", "Say", "calls", "[]")
		s.ask(200, "GET "+run+"/tasks/a%2Fb", nil).has("output", "hi!", "inputs.0.output", "hi", "calls.0.input.tasks.0.workerOutput", "hi")
		s.ask(200, "POST "+run+"/tasks/bad/replay", nil).has("error.line", "2")
		s.ask(200, "POST "+run+"/tasks/bad/replay", object{"script": "return tasks[0].transformerOutput"}).has("output", "hi!")
		s.ask(400, "POST "+run+"/tasks/bad/replay", object{"call": 1})
		s.ask(409, "POST "+run+"/tasks/last/replay", nil)
		s.ask(409, "POST "+run+"/cancel", nil)
		s.ask(400, "POST "+run+"/resume", object{"from": "nobody"})
		s.ask(404, "GET "+run+"/tasks/nobody", nil)
		s.ask(404, "GET "+run[:len(run)-1], nil)
		s.ask(400, "GET /v1/runs?limit=-1", nil)
	}
	s.ask(400, "POST /v1/runs", object{"workflow": workflow(task("a", "", "x"), task("b", "", "y"))}).has("problems.#", "2")
}

func TestAStreamMissesNothing(t *testing.T) {
	s := newSite(t, Options{})
	run := s.submit(task("a", "return 1"), task("b", waits, "a"))
	live := s.listen(run + "/events")
	early := live(3)
	wantEvents(t, early, "status", "task:running task:success task:running")
	s.ask(409, "POST "+run+"/resume", nil)
	again := s.listen(run+"/events", "Last-Event-ID", early[1].id)
	other := s.restarted().listen(run+"/events", "Last-Event-ID", early[1].id)
	close(s.release)
	wantEvents(t, live(-1), "status", "task:success run:success")
	wantEvents(t, again(-1), "status", "task:running task:success run:success")
	wantEvents(t, other(-1), "id", "task:a task:a task:b task:b run")
}

func TestCancelAndResume(t *testing.T) {
	s := newSite(t, Options{})
	run := s.submit(task("a", "return Math.random()"), task("b", waits, "a"))
	<-s.waiting
	s.ask(202, "POST "+run+"/cancel", nil)
	s.ended(run).has("status", "cancelled", "tasks.#.status", `["success","cancelled"]`)
	close(s.release)
	s.ask(202, "POST "+run+"/resume", nil)
	s.ended(run).has("status", "success", "tasks.0.cached", "true")
	s.ask(202, "POST "+run+"/resume", object{"from": "a"})
	s.ended(run).has("resumes", "2", "tasks.0.cached", "false")
}

func TestARecordedRunGetsNoMoreThanTheServersPolicy(t *testing.T) {
	path := writeFile(t, "private")
	wide := newSite(t, Options{Policy: policies.Policy{}.AllowRead(path)})
	run := wide.submit(task("a", "await 0;"+reads(path)))
	wide.ended(run).has("output", "private")
	mended := object{"script": reads(path)}
	wide.ask(200, "POST "+run+"/tasks/a/replay", mended).has("output", "private")

	narrow := wide.restarted()
	narrow.ask(403, "POST "+run+"/tasks/a/replay", mended).mentions("--allow-read")
	narrow.ask(202, "POST "+run+"/resume", object{"from": "a"})
	narrow.ended(run).has("error.kind", "denied")
}

func TestSpawnedAndHiddenTasks(t *testing.T) {
	s := newSite(t, Options{})
	s.options.Engine.Steps["plain"] = engine.StepFunc(func(_ context.Context, job *engine.Job) (engine.Outcome, error) {
		if job.Task.ID != "map" {
			return engine.Outcome{}, nil
		}
		return engine.Outcome{Group: &engine.Group{Tasks: []engine.Task{{ID: "item", Title: "Item", Step: "plain"}}}}, nil
	})
	id, ended, err := s.launch(t.Context(), func() (plan, error) {
		return plan{Launch: store.Launch{Workflow: &engine.Workflow{Tasks: []engine.Task{
			{ID: "first", Step: "plain", Labels: map[string]any{"kind": "shell"}},
			{ID: "glue", Step: "plain", Hidden: true, DependsOn: []string{"first"}},
			{ID: "map", Step: "plain", DependsOn: []string{"glue", "first"}},
			{ID: "reduce", Step: "plain", After: []string{"map"}},
		}}}}, nil
	})
	must(t, err)
	must(t, (<-ended).err)
	for _, s := range []*site{s, s.restarted()} {
		s.ask(200, "GET /v1/runs/"+id, nil).has("tasks.#.title", `["first","map","Item","reduce"]`,
			"tasks.#.dependsOn", `[[],["first"],["map"],[]]`, "tasks.3.after", `["map","item"]`, "tasks.2.status", "success",
			"tasks.#.step", `["shell","plain","plain","plain"]`)
	}
}

func TestAnotherSchedulerCanStandIn(t *testing.T) {
	var s *site
	s = newSite(t, Options{Scheduler: func(ctx context.Context, w *engine.Workflow, options engine.Options) (*engine.Result, error) {
		options.Pins = map[string]string{"a": "elsewhere"}
		return s.options.Engine.Run(ctx, w, options)
	}})
	s.ended(s.submit(task("a", "return 'here'"))).has("output", "elsewhere")
}

func TestAClientThatDoesNotReadStallsNoRun(t *testing.T) {
	s := newSite(t, Options{})
	tasks := []object{task("gate", waits)}
	for i := range 100 { // far more than a socket's buffers hold
		tasks = append(tasks, object{"id": fmt.Sprint(i), "taskType": "transformer", "title": strings.Repeat("x", 50_000), "dependencies": []string{"gate"}})
	}
	run := s.submit(tasks...)
	slow := s.listen(run + "/events")
	close(s.release)
	s.ended(run).has("status", "success")
	if events := slow(-1); len(events) != 2*len(tasks)+1 {
		t.Errorf("the slow client got %d events", len(events))
	}
}

func TestResumingFromAPinnedTaskRunsIt(t *testing.T) {
	s := newSite(t, Options{})
	run := "/v1/runs/" + s.ask(200, "POST /v1/runs", object{"workflow": workflow(task("a", "return 'ran'")), "pins": object{"a": "pinned"}, "wait": true}).get("runId")
	s.ask(202, "POST "+run+"/resume", object{"from": "a"})
	s.ended(run).has("output", "ran")
}

func TestAResumedWorkflowGetsItsVariablesAgain(t *testing.T) {
	model := llmtest.New(t, llmtest.Rule{Status: 400, Times: 1}, llmtest.Rule{Reply: "done"})
	model.Setenv()
	t.Setenv("AUDIENCE", "readers in a hurry")
	s := newSite(t, Options{Policy: policies.Policy{}.AllowEnv("AUDIENCE")})
	const file = `
version: 2
workflow:
  name: note
  start_node: write
  agents:
    writer: {description: Writes, model: small, system_prompt: "Write for ${AUDIENCE}"}
  nodes:
    write: {agents: [{agent: writer}]}
`
	run := "/v1/runs/" + s.ask(200, "POST /v1/runs", object{"workflow": file, "prompt": "Go", "wait": true}).has("status", "failure").get("runId")
	s.ask(202, "POST "+run+"/resume", nil)
	s.ended(run).has("output", "done")
	if asked := model.Requests()[1].Text(); !strings.Contains(asked, "Write for readers in a hurry") {
		t.Errorf("the model was asked %q", asked)
	}
}
