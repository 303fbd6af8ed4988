package server

import (
	"context"
	"net"
	"net/http"
	"strconv"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps/agent"
	"github.com/sluice-run/sluice/sandbox"
)

type taskReport struct {
	taskSummary
	Output string            `json:"output"`
	Logs   []sandbox.Log     `json:"logs"`
	Tries  int               `json:"tries,omitempty"`
	QC     *sandbox.QCResult `json:"qcResult,omitempty"`
	Inputs []object          `json:"inputs"`
	Prompt string            `json:"prompt,omitempty"`
	Calls  []recordedCall    `json:"calls"`
}

type recordedCall struct {
	Script     object           `json:"script"`
	Input      sandbox.Input    `json:"input"`
	Output     string           `json:"output"`
	DurationMs float64          `json:"durationMs"`
	Logs       []sandbox.Log    `json:"logs"`
	Error      *sandbox.Error   `json:"error,omitempty"`
	Cached     bool             `json:"cached"`
	Effects    []sandbox.Effect `json:"effects"`
}

// findTask returns the task that a request's path names, and its calls.
func (s *Server) findTask(r *http.Request) (taskSummary, []*engine.LambdaResult, error) {
	b, err := s.findBoard(r.Context(), r.PathValue("id"))
	if err != nil {
		return taskSummary{}, nil, err
	}
	task, known := b.summary(r.PathValue("task"))
	if !known {
		return task, nil, refuse(http.StatusNotFound, "the run has no task %q", r.PathValue("task"))
	}
	calls, err := s.options.Store.Calls(r.Context(), b.id, task.ID)
	return task, calls, err
}

func (s *Server) showTask(w http.ResponseWriter, r *http.Request) error {
	task, calls, err := s.findTask(r)
	if err != nil {
		return err
	}
	results, err := s.results(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	own := results[task.ID]
	report := taskReport{
		taskSummary: task, Output: own.Output, Logs: listOf(own.Logs), Tries: own.Tries, QC: own.QC,
		Inputs: []object{}, Calls: []recordedCall{},
	}
	for _, id := range task.DependsOn {
		report.Inputs = append(report.Inputs, object{"id": id, "status": results[id].Status, "output": results[id].Output})
	}
	for _, call := range calls {
		made := call.Record.Call()
		report.Calls = append(report.Calls, recordedCall{
			Script: object{"language": made.Script.Language, "name": made.Script.Name, "source": encodeSource(made.Script)},
			Input:  made.Input, Output: call.Output, DurationMs: float64(call.Duration.Microseconds()) / 1000,
			Logs: listOf(call.Logs), Error: call.Error, Cached: call.Cached, Effects: call.Record.Effects(),
		})
	}
	if task.Step == agent.Kind {
		if report.Prompt, err = s.prompt(r.Context(), r.PathValue("id"), task, results); err != nil {
			return err
		}
	}
	return reply(w, http.StatusOK, report)
}

// results returns a run's tasks by id, with their outputs.
func (s *Server) results(ctx context.Context, runID string) (map[string]engine.TaskResult, error) {
	result, err := s.options.Store.Result(ctx, runID)
	if err != nil {
		return nil, err
	}
	results := make(map[string]engine.TaskResult, len(result.Tasks))
	for _, task := range result.Tasks {
		results[task.ID] = task
	}
	return results, nil
}

// prompt builds again what an agent was asked.
func (s *Server) prompt(ctx context.Context, runID string, task taskSummary, results map[string]engine.TaskResult) (string, error) {
	workflow, err := s.options.Store.Workflow(ctx, runID)
	if err != nil {
		return "", err
	}
	defined := map[string]*engine.Task{}
	for i := range workflow.Tasks {
		defined[workflow.Tasks[i].ID] = &workflow.Tasks[i]
	}
	if defined[task.ID] == nil {
		return "", nil
	}
	var inputs []engine.Input
	for _, id := range defined[task.ID].DependsOn {
		inputs = append(inputs, engine.Input{Task: defined[id], TaskResult: results[id]})
	}
	spec, err := engine.SpecOf[agent.Spec](defined[task.ID])
	return spec.PromptFor(inputs), err
}

func (s *Server) replayTask(w http.ResponseWriter, r *http.Request) error {
	var request struct {
		Script  *string `json:"script"`
		Call    *int    `json:"call"`
		Effects bool    `json:"effects"`
	}
	if err := s.readJSON(r, &request); err != nil {
		return err
	}
	task, calls, err := s.findTask(r)
	if err != nil {
		return err
	}
	if len(calls) == 0 {
		return refuse(http.StatusConflict, "task %q has called no lambda, so there is nothing to replay", task.ID)
	}
	index := len(calls) - 1
	if request.Call != nil {
		if index = *request.Call; index < 0 || index >= len(calls) {
			return refuse(http.StatusBadRequest, `"call" must be from 0 to %d, not %d`, len(calls)-1, index)
		}
	}
	call := calls[index].Record.Call()
	call.Policy, call.Record = s.options.Policy.Narrow(call.Policy), request.Effects
	if request.Script != nil && *request.Script != encodeSource(call.Script) {
		if err := s.checkRecord(call.Replay); err != nil {
			return refuse(http.StatusForbidden, "another script may not see what this call read, which is beyond the server's policy: %v", err)
		}
		if call.Script.Source, err = decodeSource(call.Script.Language, *request.Script); err != nil {
			return err
		}
	}
	return reply(w, http.StatusOK, s.call(r.Context(), call))
}

// checkRecord says whether the server's policy grants all the files and hosts
// whose contents a record holds. A replay hands them over without asking.
func (s *Server) checkRecord(record *sandbox.Record) error {
	used, paths := record.Rights(), s.options.Policy.Paths(s.options.Dir)
	for _, path := range used.Read {
		if err := paths.CheckRead(path); err != nil {
			return err
		}
	}
	for _, address := range used.Net {
		host, portText, _ := net.SplitHostPort(address) // if it is malformed, no policy grants it
		port, _ := strconv.Atoi(portText)
		if err := s.options.Policy.CheckHost(host, port); err != nil {
			return err
		}
	}
	return nil
}
