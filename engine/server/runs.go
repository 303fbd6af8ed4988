package server

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/sluice-run/sluice/engine/store"
)

type runRequest struct {
	Workflow json.RawMessage   `json:"workflow"`
	Pins     map[string]string `json:"pins"`
	Prompt   string            `json:"prompt"`
	Tool     string            `json:"tool"`
	Vars     map[string]string `json:"vars"`
	Policy   json.RawMessage   `json:"policy"`
	Wait     bool              `json:"wait"`
}

type runReport struct {
	store.Run
	Output   string        `json:"output"`
	TaskList []taskSummary `json:"tasks,omitzero"`
}

func (s *Server) submitRun(w http.ResponseWriter, r *http.Request) error {
	var request runRequest
	id, ended, err := s.launch(r.Context(), func() (plan, error) {
		if err := s.readJSON(w, r, &request); err != nil {
			return plan{}, err
		}
		text := textOf(request.Workflow)
		if len(text) == 0 {
			return plan{}, refuse(http.StatusBadRequest, `the field "workflow" is missing`)
		}
		policy, err := s.narrowed(request.Policy)
		if err != nil {
			return plan{}, err
		}
		p, err := s.planNew(text, policy, store.Arguments{Prompt: request.Prompt, Tool: request.Tool, Vars: request.Vars})
		p.Options.Pins, p.Options.KeepOutputs = request.Pins, request.Wait
		return p, err
	})
	if err != nil {
		return err
	}
	if !request.Wait {
		return accepted(w, id)
	}
	select {
	case end := <-ended:
		if end.result == nil {
			return end.err
		}
		return reply(w, http.StatusOK, end.result)
	case <-r.Context().Done():
		return nil
	}
}

func accepted(w http.ResponseWriter, id string) error {
	w.Header().Set("Location", "/v1/runs/"+id)
	return reply(w, http.StatusAccepted, object{"runId": id})
}

func (s *Server) resumeRun(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	id, _, err := s.launch(ctx, func() (p plan, err error) {
		var request struct {
			From string `json:"from"`
		}
		if err := s.readJSON(w, r, &request); err != nil {
			return p, err
		}
		run, err := s.findRun(ctx, r.PathValue("id"))
		if err != nil {
			return p, err
		}
		if run.Status == store.Running {
			return p, store.ErrBusy
		}
		return s.planResume(ctx, &run, request.From)
	})
	if errors.Is(err, store.ErrBusy) {
		return refuse(http.StatusConflict, "the run is still running: wait for it, or cancel it first")
	} else if err != nil {
		return err
	}
	return accepted(w, id)
}

const notCancellable = "the run has ended, or another process is running it"

func (s *Server) cancelRun(w http.ResponseWriter, r *http.Request) error {
	b, err := s.findBoard(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	if !b.interrupt() {
		return refuse(http.StatusConflict, notCancellable)
	}
	return accepted(w, b.id)
}

func (s *Server) listRuns(w http.ResponseWriter, r *http.Request) error {
	runs, _, err := s.page(r)
	if err != nil {
		return err
	}
	return reply(w, http.StatusOK, runs)
}

func (s *Server) report(ctx context.Context, id string) (report runReport, err error) {
	if report.Run, err = s.findRun(ctx, id); err != nil || report.Status == store.Running {
		return report, err
	}
	report.Output, err = s.options.Store.Output(ctx, id)
	return report, err
}

func (s *Server) showRun(w http.ResponseWriter, r *http.Request) error {
	report, err := s.report(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	if b := s.liveBoard(report.ID); b != nil {
		report.TaskList = b.summaries()
	} else {
		tasks, err := s.readTasks(r.Context(), report.ID)
		if err != nil {
			return err
		}
		report.TaskList = tasks.summaries()
	}
	return reply(w, http.StatusOK, report)
}

func (s *Server) streamRun(w http.ResponseWriter, r *http.Request) error {
	b, err := s.findBoard(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	out := openStream(w)
	if !s.follow(r, out, b, &b.changes) {
		return nil
	}
	// Without its last event, the client connects again and is told what is wrong.
	if report, err := s.report(r.Context(), b.id); err == nil {
		out.send("", event{"run", report})
		out.flush()
	}
	return nil
}
