package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/policies"
)

func TestEveryRouteNeedsTheToken(t *testing.T) {
	s := newSite(t, Options{Token: "sesame"})
	for route := range s.routes() {
		if route != "GET /healthz" {
			s.ask(401, route, nil)
		}
	}
	for _, wrong := range []string{"Bearer", "Bearer sesam", "Bearer sesame2", "Basic sesame", "sesame"} {
		s.ask(401, "GET /v1/runs", nil, "Authorization", wrong)
	}
	s.ask(200, "GET /v1/runs", nil, "Authorization", "Bearer sesame")
	s.ask(200, "GET /v1/runs", nil, "Authorization", "bearer sesame", "Host", "192.0.2.1:7420")
	s.ask(200, "GET /healthz", nil, "Host", "probe.test")
	s.ask(200, "GET /", nil).mentions("<html")
}

func TestOtherSitesAreRefused(t *testing.T) {
	const studio = "http://localhost:5173"
	s := newSite(t, Options{Hosts: []string{"sluice.test"}, Origins: []string{studio}})
	for host, status := range map[string]int{
		"localhost:1": 200, "[::1]:1": 200, "SLUICE.test": 200, "other.test": 403, "localhost.other.test": 403, "192.0.2.1": 403,
	} {
		s.ask(status, "GET /v1/runs", nil, "Host", host)
		s.ask(status, "GET /", nil, "Host", host)
	}
	for origin, status := range map[string]int{s.front.URL: 200, studio: 200, "http://localhost:5174": 403, "https://other.test": 403, "null": 403} {
		allowed := s.ask(status, "POST /v1/lambda", js("return 1"), "Origin", origin).header.Get("Access-Control-Allow-Origin")
		if (allowed == origin) != (origin == studio) {
			t.Errorf("%s: CORS allows %q", origin, allowed)
		}
	}
	s.ask(403, "OPTIONS /v1/lambda", nil, "Origin", "https://other.test")
	if header := s.ask(204, "OPTIONS /v1/lambda", nil, "Origin", studio).header; !strings.Contains(header.Get("Access-Control-Allow-Headers"), "Authorization") {
		t.Errorf("the preflight gave %v", header)
	}
}

func writeFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "file.js")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestARequestOnlyNarrowsThePolicy(t *testing.T) {
	open, closed := writeFile(t, "open"), writeFile(t, "closed")
	s := newSite(t, Options{Policy: policies.Policy{}.AllowRead(open)})
	for _, c := range []struct {
		path         string
		policy       any
		output, kind string
	}{
		{open, nil, "open", ""},
		{open, "strict", "", "denied"},
		{open, object{"read": []string{}}, "", "denied"},
		{closed, nil, "", "denied"},
		{closed, object{"read": []string{closed}}, "", "denied"},
	} {
		s.ask(200, "POST /v1/lambda", object{"language": "javascript", "script": reads(c.path), "policy": c.policy}).has("output", c.output, "error.kind", c.kind)
		s.ask(200, "POST /v1/runs", object{"workflow": workflow(task("a", reads(c.path))), "policy": c.policy, "wait": true}).has("output", c.output, "error.kind", c.kind)
	}
	s.ask(400, "POST /v1/runs", object{"workflow": workflow(object{"id": "a", "taskType": "transformer", "lambdaFile": closed})}).mentions("--allow-read")
	s.ask(400, "POST /v1/runs", object{"workflow": "- shell: echo hi", "policy": object{"shell": true}}).mentions("--allow-shell")
}

func TestBodiesAreBounded(t *testing.T) {
	s := newSite(t, Options{MaxBody: policies.KiB})
	large := strings.Repeat(" ", 1025)
	for _, path := range []string{"/v1/lambda", "/v1/runs", "/api/execute-workflow", "/api/validate-lambda"} {
		s.ask(413, "POST "+path, large).mentions("--max-body")
		unsized, err := s.front.Client().Post(s.front.URL+path, "application/json", io.MultiReader(strings.NewReader(large)))
		must(t, err)
		if unsized.Body.Close(); unsized.StatusCode != http.StatusRequestEntityTooLarge {
			t.Errorf("%s took a chunked body: %s", path, unsized.Status)
		}
	}
}

func TestTheQueueIsBounded(t *testing.T) {
	s := newSite(t, Options{MaxRuns: 1, MaxQueue: 1})
	first := s.submit(task("a", waits))
	<-s.waiting
	second := s.submit(task("a", "return 2"))
	s.ask(200, "GET "+second, nil).has("status", "running", "tasks.0.status", "pending")
	if s.ask(429, "POST /api/execute-workflow", workflow(task("a", "return 3"))).header.Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
	s.ask(200, "GET /metrics", nil).mentions(`sluice_queue_waiting{queue="runs"} 1`)
	close(s.release)
	s.ended(first).has("output", "waited")
	s.ended(second).has("output", "2")
}

func TestShutdownDrains(t *testing.T) {
	s := newSite(t, Options{})
	run := s.submit(task("a", waits))
	<-s.waiting
	drained := make(chan error)
	go func() { drained <- s.Shutdown(t.Context()) }()
	for healthy := true; healthy; {
		response := s.open("GET /healthz", nil)
		response.Body.Close()
		healthy = response.StatusCode == http.StatusOK
	}
	s.ask(503, "POST /v1/lambda", js("return 1"))
	close(s.release)
	must(t, <-drained)
	s.ask(200, "GET "+run, nil).has("status", "success")
}

func TestARunThatOutlastsShutdownCanBeResumed(t *testing.T) {
	s := newSite(t, Options{})
	run := s.submit(task("a", "return Math.random()"), task("b", waits, "a"))
	<-s.waiting
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := s.Shutdown(ctx); !errors.Is(err, context.Canceled) {
		t.Fatalf("Shutdown gave %v", err)
	}
	s = s.restarted()
	close(s.release)
	s.ask(200, "GET "+run, nil).has("status", "cancelled")
	s.ask(202, "POST "+run+"/resume", nil)
	s.ended(run).has("output", "waited", "tasks.#.cached", "[true,false]")
}
