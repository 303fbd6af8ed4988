package server

import (
	"context"
	"errors"
	"net/http"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/store"
)

func noSuchRun(id string) *refusal { return refuse(http.StatusNotFound, "there is no run %q", id) }

// findRun takes a whole id alone, where the store would take its start too.
func (s *Server) findRun(ctx context.Context, id string) (store.Run, error) {
	run, err := s.options.Store.Find(ctx, id)
	if _, broken := errors.AsType[*store.Error](err); broken {
		return run, err
	}
	if err != nil || run.ID != id {
		return run, noSuchRun(id)
	}
	return run, nil
}

// storedTasks are a run's tasks without their texts.
type storedTasks struct {
	list []store.Task
	byID map[string]*store.Task
}

func (s *Server) readTasks(ctx context.Context, runID string) (storedTasks, error) {
	list, err := s.options.Store.Tasks(ctx, runID)
	tasks := storedTasks{list, make(map[string]*store.Task, len(list))}
	for i := range list {
		tasks.byID[list[i].ID] = &list[i]
	}
	return tasks, err
}

// summaries lists the visible tasks. Unlike a live board, the store does not know which are under way.
func (t storedTasks) summaries() []taskSummary {
	nodes := outlineOf(t.list).nodes()
	summaries := make([]taskSummary, len(nodes))
	for i, n := range nodes {
		summaries[i] = summaryOf(n)
		summaries[i].end(&t.byID[n.task.ID].TaskResult)
	}
	return summaries
}

// load returns a task's result with its texts, and an empty one if the store has no such task.
func (t storedTasks) load(ctx context.Context, id string) (engine.TaskResult, error) {
	if task := t.byID[id]; task != nil {
		return task.Load(ctx)
	}
	return engine.TaskResult{ID: id, Status: store.Pending}, nil
}
