package server

import (
	"bufio"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/policies"
)

// dial sends the start of a request as it is given, and leaves the connection open.
func (s *site) dial(text string) net.Conn {
	conn, err := net.Dial("tcp", s.front.Listener.Addr().String())
	must(s, err)
	s.Cleanup(func() { conn.Close() })
	_, err = conn.Write([]byte(text))
	must(s, err)
	return conn
}

func post(path string, length int, body string) string {
	return fmt.Sprintf("POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", path, length, body)
}

// eventually gives a loaded machine a minute.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("it never came about that %s", what)
		}
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	s := newSite(t, Options{})
	const depth = 200_000
	lists, mappings := strings.Repeat("[", depth)+strings.Repeat("]", depth), strings.Repeat("{a: ", depth)+strings.Repeat("}", depth)
	for _, path := range []string{"/v1/lambda", "/v1/runs", "/api/execute-workflow", "/api/validate-lambda"} {
		s.ask(400, "POST "+path, `{"input": `+lists+"}")
	}
	for _, text := range []string{lists, mappings, strings.Repeat("- ", depth)} {
		s.ask(400, "POST /v1/runs", object{"workflow": text})
		s.ask(400, "POST /v1/lambda", object{"language": "javascript", "script": "return 1", "policy": text})
	}
	s.ask(200, "POST /v1/lambda", js("return 1")).has("output", "1")
}

func TestSmallThingsInGreatNumbersAreRefused(t *testing.T) {
	s := newSite(t, Options{Policy: policies.Policy{}.WithLimit(policies.LimitTasks, 3)})
	for inputs, status := range map[string]int{
		`"inputs": ["", "", ""]`:                                         200,
		`"inputs": ["", "", "", ""]`:                                     413,
		`"input": {"tasks": [{}, {}, {}, {}]}`:                           413,
		`"inputs": 1, "input": {"Tasks": [{}, {}, {}, {}], "tasks": []}`: 413,
		`"inputs": 1`: 400,
	} {
		s.ask(status, "POST /v1/lambda", `{"language": "javascript", "script": "return 1", `+inputs+"}")
	}
	pins := map[string]string{}
	for n := range 2 * maxProblems {
		pins[fmt.Sprint(n)] = ""
	}
	s.ask(400, "POST /v1/runs", object{"workflow": workflow(task("a", "")), "pins": pins}).has("problems.#", "1000").mentions("with 2000 problems")
}

func TestLargeTextsAreParsedOneAtATime(t *testing.T) {
	s := newSite(t, Options{})
	padding := strings.Repeat(" ", largeText)
	large := object{"workflow": `[{"id": "a", "taskType": "transformer"}]` + padding, "policy": "timeout: 9s" + padding}
	s.ask(202, "POST /v1/runs", large)

	s.parsing <- struct{}{} // as if one were being parsed
	s.ended(s.submit(task("small", "return 1"))).has("output", "1")
	s.stop() // which ends the wait of a large one
	_, workflowErr := s.planNew([]byte(padding), s.options.Policy, store.Arguments{})
	_, policyErr := s.narrowed([]byte("{" + padding + "}"))
	for _, err := range []error{workflowErr, policyErr} {
		if fmt.Sprint(err) != errDraining().Error() {
			t.Errorf("a large text did not wait: %v", err)
		}
	}
}

func TestABodyMayStartWithAByteOrderMark(t *testing.T) {
	s := newSite(t, Options{})
	s.ask(200, "POST /v1/lambda", "\uFEFF"+`{"language": "javascript", "script": "return 1"}`).has("output", "1")
	s.ask(200, "POST /api/execute-workflow", "\uFEFF"+`{"tasks": [{"id": "a", "taskType": "transformer"}]}`).has("success", "true")
}

func TestSlowClientsDoNotHoldUpAShutdown(t *testing.T) {
	s := newSite(t, Options{})
	const large = `{"language": "javascript", "script": "return 'x'.repeat(16 << 20)"}`
	_, err := s.dial(post("/v1/lambda", len(large), large)).Read(make([]byte, 1)) // and no more of the answer
	must(t, err)
	sender := s.dial(post("/v1/runs", 1000, "{"))
	eventually(t, "the body is awaited", func() bool { return len(s.runs.places) == 1 })
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := s.Shutdown(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("Shutdown gave %v", err)
	}
	response, err := http.ReadResponse(bufio.NewReader(sender), nil)
	must(t, err)
	if response.Body.Close(); response.StatusCode != http.StatusServiceUnavailable {
		t.Errorf("the sender got %s", response.Status)
	}
}

func TestStreamsAreBounded(t *testing.T) {
	s := newSite(t, Options{MaxStreams: 2})
	run := s.submit(task("a", waits))
	s.listen(run + "/events")
	leaving := s.dial("GET /api/execution-stream/" + filepath.Base(run) + " HTTP/1.1\r\nHost: localhost\r\n\r\n")
	eventually(t, "both are open", func() bool { return len(s.streams) == 2 })
	s.ask(429, "GET "+run+"/events", nil).mentions("--max-streams")
	s.ask(200, "GET /metrics", nil).mentions("sluice_streams_open 2")
	leaving.Close()
	eventually(t, "its place is free", func() bool { return len(s.streams) == 1 })
	close(s.release)
	s.ended(run).has("status", "success")
}

func TestManyRunsAndClientsLeaveNothingBehind(t *testing.T) {
	dir := t.TempDir()
	history, err := store.Open(dir)
	must(t, err)
	t.Cleanup(func() { history.Close() })
	s := newSite(t, Options{Store: history})
	round := func(n int) {
		s.ended(s.submit(task("a", fmt.Sprint("return ", n)), task("b", "throw 1", "a")))
		s.ask(400, "POST /v1/runs", object{"workflow": workflow(task("a", "return 1")), "pins": object{"x": ""}})
		s.ask(404, fmt.Sprint("GET /v1/runs/", n), nil)
		s.ask(404, fmt.Sprint("GET /", n), nil)
		s.dial(post("/v1/runs", 1000, "{")).Close()

		run := s.submit(task("a", waits))
		<-s.waiting
		s.open("GET "+run+"/events", nil).Body.Close()
		s.ask(202, "POST "+run+"/cancel", nil)
		s.ended(run)
	}
	idle := func() bool { return len(s.streams)+len(s.runs.places)+len(s.runs.active) == 0 }
	series := func() int { return strings.Count(s.ask(200, "GET /metrics", nil).body, "\nsluice_") }
	descriptors := func() int {
		open, _ := os.ReadDir("/dev/fd") // none, where there is no such folder
		return len(open)
	}
	round(0)
	eventually(t, "the server is idle", idle)
	series()
	goroutines, files, metrics := runtime.NumGoroutine(), descriptors(), series()

	// What grows with each round passes this, and the pools of workers and connections do not.
	const rounds, slack = 60, 30
	for n := range rounds {
		round(n + 1)
	}
	eventually(t, "the server is idle", idle)
	eventually(t, "goroutines and files are as before", func() bool { return runtime.NumGoroutine() < goroutines+slack && descriptors() < files+slack })
	if now := series(); now >= metrics+slack {
		t.Errorf("the metrics grew from %d series to %d", metrics, now)
	}
	if locks, _ := filepath.Glob(filepath.Join(dir, "locks", "run-*")); len(locks) > 0 {
		t.Errorf("locks are left: %v", locks)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.live) != 0 || len(s.recent) != maxRecent {
		t.Errorf("%d runs are live and %d recent", len(s.live), len(s.recent))
	}
}

func TestOneTaskIsShownWithoutTheOutputsOfOthers(t *testing.T) {
	dir := t.TempDir()
	history, err := store.Open(dir)
	must(t, err)
	t.Cleanup(func() { history.Close() })
	s := newSite(t, Options{Store: history})
	run := s.submit(task("large", "return 'x'.repeat(1e5)"), task("a", "return 'a'", "large"), task("b", "return 'b'", "a"))
	s.ended(run)
	db, err := sql.Open("sqlite", filepath.Join(dir, "history.db"))
	must(t, err)
	defer db.Close()
	_, err = db.Exec("DELETE FROM blobs WHERE length(data) = 1e5") // so that to read it is to fail
	must(t, err)

	s = s.restarted()
	s.ask(200, "GET "+run, nil).has("output", "b", "tasks.#", "3")
	s.ask(200, "GET "+run+"/tasks/b", nil).has("output", "b", "inputs.0.output", "a")
	s.ask(500, "GET "+run+"/tasks/large", nil).mentions("blob")
}
