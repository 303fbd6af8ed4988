package server

import (
	"archive/zip"
	"mime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/engine/internal/llm/llmtest"
)

func (s *site) execute(tasks ...object) string {
	s.Helper()
	return s.ask(200, "POST /api/execute-workflow", workflow(tasks...)).has("success", "true").get("executionId")
}

func TestMimirsStreamOfAnAgent(t *testing.T) {
	llmtest.Unsetenv(t)
	model := llmtest.New(t, llmtest.Rule{When: []string{"Reviewer"}, Reply: "### QC VERDICT: PASS\n### SCORE: 90"}, llmtest.Rule{Reply: "draft"})
	t.Setenv("MIMIR_LLM_API", model.URL)
	s := newSite(t, Options{})
	id := s.execute(object{"id": "w", "title": "Write", "prompt": "Go", "agentRoleDescription": "Writer", "qcRole": "Reviewer", "parallelGroup": 2})
	events := s.listen("/api/execution-stream/" + id)(-1)
	wantEvents(t, events, "taskId", "init execution-start task-start:w worker-start:w worker-complete:w qc-start:w qc-complete:w task-complete:w agent-chatter:w execution-complete")
	events[2].has("taskTitle", "Write", "taskType", "agent", "progress", "1", "total", "1", "parallelGroup", "2")
	events[6].has("passed", "true", "score", "90")
	events[8].has("output", "draft", "preamble", "Writer", "tokens.input", "14", "toolCalls", "0")
	wantEvents(t, s.listen("/api/execution-stream/"+id, "Last-Event-ID", events[7].id)(-1), "", "init agent-chatter execution-complete")
	s.ask(200, "GET /api/executions", nil).has("executions.0.tokensTotal", "20")
}

func TestMimirsRoutesOutliveTheServer(t *testing.T) {
	s := newSite(t, Options{})
	id := s.execute(task("a", "return 'é'"), task("blank", "return ' '", "a"), task("bad", "throw new Error('no')", "blank"), task("never", "", "bad"))
	for range 2 {
		events := s.listen("/api/execution-stream/" + id)(-1)
		wantEvents(t, events, "taskId", "init execution-start task-start:a task-complete:a agent-chatter:a task-start:blank task-complete:blank agent-chatter:blank "+
			"task-start:bad task-fail:bad agent-chatter:bad execution-complete")
		events[9].has("status", "failure", "error", "Error: no")
		events[11].has("status", "failed", "successful", "2", "failed", "1", "completed", "3", "total", "4", "cancelled", "false", "deliverables.0.downloadUrl", "")
		s.ask(200, "GET /api/execution-state/"+id, nil).has("status", "failed", "taskStatuses", `{"a":"completed","bad":"failed","blank":"completed","never":"pending"}`)
		s.ask(200, "GET /api/executions", nil).has("returned", "1", "limit", "50", "executions.0.tasksFailed", "1", "executions.0.deliverables.#", "2")
		const text = "# Task Output: a\n\né"
		files := s.ask(200, "GET /api/execution-deliverables/"+id, nil).
			has("deliverables.#.filename", `["a-output.md","bad-FAILURE-REPORT.md"]`, "deliverables.0.size", strconv.Itoa(len(text)))
		if got := s.ask(200, "GET "+files.get("deliverables.0.downloadUrl"), nil).body; got != text {
			t.Errorf("the file holds %q", got)
		}
		s.ask(404, "GET /api/execution-deliverable/"+id+"/x.md", nil).has("executionId", id, "filename", "x.md", "availableFiles.#", "2")
		s.ask(400, "POST /api/cancel-execution/"+id, nil).has("executionId", id, "status", "failed")
		s = s.restarted()
	}
	s.ask(404, "GET /api/execution-state/x", nil).has("executionId", "x")
	wantEvents(t, s.listen("/api/execution-stream/x")(-1), "status", "init:pending")
	for _, body := range []any{object{}, `{"tasks": []}`, "{", workflow(task("a", "", "a"))} {
		s.ask(400, "POST /api/execute-workflow", body).mentions(`"error"`)
	}
}

func TestMimirsCancel(t *testing.T) {
	s := newSite(t, Options{})
	id := s.execute(task("a", waits), task("b", "", "a"))
	<-s.waiting
	s.ask(200, "GET /api/execution-state/"+id, nil).has("status", "running", "currentTaskId", "a", "taskStatuses.a", "executing", "endTime", "")
	s.ask(200, "POST /api/cancel-execution/"+id, nil).has("success", "true")
	events := s.listen("/api/execution-stream/" + id)(-1)
	wantEvents(t, events, "", "init execution-start task-start execution-cancelled task-fail agent-chatter execution-cancelled")
	events[6].has("status", "cancelled", "cancelled", "true")
	s.ask(404, "GET /api/deliverables/"+id+"/download", nil)
}

func TestIDsStayTextInFileNames(t *testing.T) {
	s := newSite(t, Options{})
	var tasks []object
	for _, id := range []string{"../up", `a\b`, "A/b", "say \"x\"\r\ny: z", "größe 50%?"} {
		tasks = append(tasks, task(id, "return 1"))
	}
	id := s.execute(tasks...)
	s.ended("/v1/runs/" + id)
	want := []string{"___up-output.md", "a_b-output.md", "A_b-3-output.md", "say _x___y_ z-output.md", "größe 50%_-output.md"}
	files := s.ask(200, "GET /api/execution-deliverables/"+id, nil)
	for i, name := range want {
		header := s.ask(200, "GET "+files.get("deliverables."+strconv.Itoa(i)+".downloadUrl"), nil).header
		if _, params, err := mime.ParseMediaType(header.Get("Content-Disposition")); err != nil || params["filename"] != name {
			t.Errorf("%s comes as %q: %v", name, params, err)
		}
	}
	body := s.ask(200, "GET /api/deliverables/"+id+"/download", nil).body
	archive, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
	must(t, err)
	if !slices.EqualFunc(archive.File, want, func(file *zip.File, name string) bool { return file.Name == name }) {
		t.Errorf("the archive holds %v", archive.File)
	}
}

func TestValidateLambda(t *testing.T) {
	s := newSite(t, Options{})
	const route = "POST /api/validate-lambda"
	typed := s.ask(200, route, object{"language": "typescript", "script": "const n: number = 1; return n"}).has("valid", "true")
	if code := typed.get("compiledCode"); !strings.Contains(code, "n = 1") {
		t.Errorf("it compiles to %q", code)
	}
	s.ask(200, route, js("return (")).has("valid", "false", "errors.#", "1")
	s.ask(400, route, js("")).has("valid", "false")
	s.ask(400, route, object{"language": "lua", "script": "x"}).has("valid", "false")
}
