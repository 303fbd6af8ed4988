package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// This file has the routes that Mimir's studio calls. To Mimir, a run is an execution.

func isNotFound(err error) bool {
	refused, ok := errors.AsType[*refusal](err)
	return ok && refused.status == http.StatusNotFound
}

func (s *Server) ofExecution(handle func(http.ResponseWriter, *http.Request, *board) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		b, err := s.findBoard(r.Context(), r.PathValue("id"))
		if err == nil {
			err = handle(w, r, b)
		}
		if refused, ok := errors.AsType[*refusal](err); ok {
			return refused.with("executionId", r.PathValue("id"))
		}
		return err
	}
}

func (s *Server) executeWorkflow(w http.ResponseWriter, r *http.Request) error {
	id, _, err := s.launch(r.Context(), func() (plan, error) {
		text, err := s.readBody(w, r)
		if err != nil {
			return plan{}, err
		}
		var body struct{ Tasks []ignored }
		if err := json.Unmarshal(text, &body); err != nil {
			return plan{}, badJSON(err)
		}
		if len(body.Tasks) == 0 {
			return plan{}, refuse(http.StatusBadRequest, `the workflow needs a list of "tasks" that is not empty`)
		}
		return s.planNew(text, s.options.Policy, store.Arguments{})
	})
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, object{"success": true, "executionId": id, "message": "The workflow has started"})
}

func (s *Server) streamExecution(w http.ResponseWriter, r *http.Request) error {
	b, err := s.findBoard(r.Context(), r.PathValue("id"))
	if err != nil && !isNotFound(err) {
		return err
	}
	out := openStream(w)
	if err != nil {
		out.send("", event{"init", object{"status": "pending"}})
		out.flush()
		return nil
	}
	state := b.state()
	out.send("", event{"init", object{"status": state.Status, "taskStatuses": state.TaskStatuses, "currentTaskId": state.CurrentTaskID}})
	s.follow(r, out, b, &b.story)
	return nil
}

func executionState(w http.ResponseWriter, _ *http.Request, b *board) error {
	return reply(w, http.StatusOK, b.state())
}

func cancelExecution(w http.ResponseWriter, _ *http.Request, b *board) error {
	if status := b.state().Status; status != "running" || !b.interrupt() {
		return refuse(http.StatusBadRequest, notCancellable).with("status", b.state().Status)
	}
	return reply(w, http.StatusOK, object{"success": true, "executionId": b.id, "message": "The execution is being cancelled"})
}

func (s *Server) listExecutions(w http.ResponseWriter, r *http.Request) error {
	runs, query, err := s.page(r)
	if err != nil {
		return err
	}
	executions := make([]object, len(runs))
	for i := range runs {
		run := &runs[i]
		b, err := s.boardOf(r.Context(), run)
		if err != nil {
			return err
		}
		state := b.state()
		executions[i] = object{
			"id": run.ID, "executionId": run.ID, "status": state.Status,
			"startTime": state.StartTime, "endTime": state.EndTime, "duration": int64(run.DurationMs),
			"tasksTotal": run.Tasks.Total, "tasksSuccessful": run.Tasks.Succeeded, "tasksFailed": run.Tasks.Failed,
			"tokensTotal": run.Tokens.Input + run.Tokens.Output, "toolCalls": 0, "deliverables": b.downloads(),
		}
	}
	return reply(w, http.StatusOK, object{"executions": executions, "returned": len(runs), "offset": query.Offset, "limit": query.Limit})
}

func (s *Server) validateLambda(w http.ResponseWriter, r *http.Request) error {
	data, err := s.readBody(w, r)
	if err != nil {
		return err
	}
	reject := func(status int, text string) error {
		return reply(w, status, object{"valid": false, "errors": []string{text}})
	}
	var request struct{ Script, Language string }
	if err := json.Unmarshal(data, &request); err != nil {
		return reject(http.StatusBadRequest, badJSON(err).Error())
	}
	if request.Script == "" {
		return reject(http.StatusBadRequest, `the field "script" is missing`)
	}
	script, err := s.script(request.Language, &request.Script)
	if err != nil || script.Language == sandbox.Wasm {
		return reject(http.StatusBadRequest, `"language" must be javascript, typescript or python`)
	}
	endTurn := s.lambdas.turn(r.Context())
	code, err := s.options.Engine.Sandbox.Check(r.Context(), script, s.options.Policy)
	endTurn()
	switch {
	case errors.Is(err, context.Canceled):
		return errDraining() // a client that has left hears nothing
	case err != nil && runtimes.AsError(err).Kind == sandbox.KindInternal:
		return err
	case err != nil:
		return reject(http.StatusOK, err.Error())
	}
	answer := object{"valid": true, "message": "The script is valid"}
	if script.Language != sandbox.Python {
		answer["compiledCode"] = cmp.Or(code, script.Source)
	}
	return reply(w, http.StatusOK, answer)
}
