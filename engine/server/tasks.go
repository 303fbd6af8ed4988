package server

import (
	"context"
	"net/http"
	"slices"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/prompt"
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

// A foundTask is the task that a request's path names.
type foundTask struct {
	taskSummary
	run   storedTasks
	calls []*engine.LambdaResult
}

func (s *Server) findTask(r *http.Request) (task foundTask, err error) {
	runID, id := r.PathValue("id"), r.PathValue("task")
	var summaries []taskSummary
	if b := s.liveBoard(runID); b != nil { // first, so that the store has every result that it tells of
		summaries = b.summaries()
	}
	if task.run, err = s.readTasks(r.Context(), runID); err != nil {
		return task, err
	}
	if summaries == nil {
		summaries = task.run.summaries()
	}
	i := slices.IndexFunc(summaries, func(each taskSummary) bool { return each.ID == id })
	if i < 0 {
		return task, refuse(http.StatusNotFound, "the run has no task %q", id)
	}
	task.taskSummary = summaries[i]
	task.calls, err = s.options.Store.Calls(r.Context(), runID, id)
	return task, err
}

// showTask reads the outputs of the task and of its inputs, and no others.
func (s *Server) showTask(w http.ResponseWriter, r *http.Request) error {
	ctx := r.Context()
	task, err := s.findTask(r)
	if err != nil {
		return err
	}
	own, err := task.run.load(ctx, task.ID)
	if err != nil {
		return err
	}
	report := taskReport{
		taskSummary: task.taskSummary, Output: own.Output, Logs: listOf(own.Logs), Tries: own.Tries, QC: own.QC,
		Inputs: []object{}, Calls: []recordedCall{},
	}
	var inputs []engine.Input
	for _, id := range task.DependsOn {
		input, err := task.run.load(ctx, id)
		if err != nil {
			return err
		}
		report.Inputs = append(report.Inputs, object{"id": id, "status": input.Status, "output": input.Output})
		if stored := task.run.byID[id]; stored != nil {
			inputs = append(inputs, engine.Input{Task: stored.Definition, TaskResult: input})
		}
	}
	for _, call := range task.calls {
		made := call.Record.Call()
		report.Calls = append(report.Calls, recordedCall{
			Script: object{"language": made.Script.Language, "name": made.Script.Name, "source": encodeSource(made.Script)},
			Input:  made.Input, Output: call.Output, DurationMs: float64(call.Duration.Microseconds()) / 1000,
			Logs: listOf(call.Logs), Error: call.Error, Cached: call.Cached, Effects: call.Record.Effects(),
		})
	}
	if task.Step == agent.Kind {
		if report.Prompt, err = s.promptOf(ctx, r.PathValue("id"), task.ID, inputs); err != nil {
			return err
		}
	}
	return reply(w, http.StatusOK, report)
}

// promptOf builds again what an agent was asked.
func (s *Server) promptOf(ctx context.Context, runID, taskID string, inputs []engine.Input) (string, error) {
	workflow, err := s.options.Store.Workflow(ctx, runID)
	if err != nil {
		return "", err
	}
	i := slices.IndexFunc(workflow.Tasks, func(task engine.Task) bool { return task.ID == taskID })
	if i < 0 {
		return "", nil
	}
	spec, err := engine.SpecOf[agent.Spec](&workflow.Tasks[i])
	return prompt.Build(spec.Prompt, engine.Upstream(inputs)), err
}
