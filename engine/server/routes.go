package server

import (
	_ "embed"
	"io"
	"net/http"
	"strings"

	"github.com/sluice-run/sluice/engine/server/internal/web"
)

const healthPath = "/healthz"

//go:embed openapi.json
var openAPI string

// A handler returns an error only if it has sent nothing.
type handler func(http.ResponseWriter, *http.Request) error

// routes lists all that openapi.json describes.
func (s *Server) routes() map[string]handler {
	return map[string]handler{
		"POST /v1/lambda":                        s.queued(s.runLambda),
		"POST /v1/runs":                          s.submitRun,
		"GET /v1/runs":                           s.listRuns,
		"GET /v1/runs/{id}":                      s.showRun,
		"GET /v1/runs/{id}/events":               s.streamed(s.streamRun),
		"POST /v1/runs/{id}/cancel":              s.cancelRun,
		"POST /v1/runs/{id}/resume":              s.resumeRun,
		"GET /v1/runs/{id}/tasks/{task}":         s.showTask,
		"POST /v1/runs/{id}/tasks/{task}/replay": s.queued(s.replayTask),

		"POST /api/execute-workflow":                     s.executeWorkflow,
		"GET /api/execution-stream/{id}":                 s.streamed(s.streamExecution),
		"GET /api/execution-state/{id}":                  s.ofExecution(executionState),
		"POST /api/cancel-execution/{id}":                s.ofExecution(cancelExecution),
		"GET /api/executions":                            s.listExecutions,
		"GET /api/execution-deliverables/{id}":           s.ofExecution(listDeliverables),
		"GET /api/execution-deliverable/{id}/{filename}": s.ofExecution(s.sendDeliverable),
		"GET /api/deliverables/{id}/download":            s.ofExecution(s.zipDeliverables),
		"POST /api/validate-lambda":                      s.queued(s.validateLambda),

		"GET /openapi.json": describe,
		"GET /metrics":      s.serveMetrics,
		"GET " + healthPath: s.health,
	}
}

func (s *Server) mount() {
	methods := map[string][]string{}
	for pattern, handle := range s.routes() {
		s.handle(pattern, handle)
		method, path, _ := strings.Cut(pattern, " ")
		methods[path] = append(methods[path], method)
	}
	for path, allowed := range methods {
		s.handle(path, func(w http.ResponseWriter, r *http.Request) error {
			w.Header().Set("Allow", strings.Join(allowed, ", "))
			return refuse(http.StatusMethodNotAllowed, "this route takes %s, not %s", strings.Join(allowed, " or "), r.Method)
		})
	}
	for _, prefix := range []string{"/v1/", "/api/"} {
		s.handle(prefix, func(_ http.ResponseWriter, r *http.Request) error {
			return refuse(http.StatusNotFound, "there is no route %q: see /openapi.json", r.URL.Path)
		})
	}
	s.mux.Handle("/", web.Handler())
}

func describe(w http.ResponseWriter, _ *http.Request) error {
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, openAPI) // a client that has left needs no answer
	return nil
}

func (s *Server) handle(pattern string, handle handler) {
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		var err error
		if r.URL.Path != healthPath {
			err = s.checkToken(w, r)
		}
		if err == nil {
			err = handle(w, r)
		}
		if err != nil {
			s.fail(w, r, err)
		}
	})
}
