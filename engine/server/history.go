package server

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"time"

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

// findBoard returns the board of any run in the store.
func (s *Server) findBoard(ctx context.Context, id string) (*board, error) {
	s.mu.Lock()
	b := s.live[id]
	s.mu.Unlock()
	if b != nil {
		return b, nil
	}
	run, err := s.findRun(ctx, id)
	if err != nil {
		return nil, err
	}
	return s.boardOf(ctx, &run)
}

func (s *Server) boardOf(ctx context.Context, run *store.Run) (*board, error) {
	s.mu.Lock()
	held := append([]*board{s.live[run.ID]}, s.recent...)
	s.mu.Unlock()
	for _, b := range held {
		if b != nil && b.id == run.ID && b.resumes == run.Resumes {
			return b, nil
		}
	}
	// A run that has ended is rebuilt the same each time, so its ids hold from one connection to the next.
	edition := "s" + strconv.Itoa(run.Resumes)
	if run.Status == store.Running {
		edition = newEdition()
	}
	b := newBoard(run.ID, edition, run.Resumes)
	return b, s.catchUp(ctx, b, run)
}

// catchUp brings a rebuilt board up to what the store has of a run. It holds one output at a time.
func (s *Server) catchUp(ctx context.Context, b *board, run *store.Run) error {
	tasks, err := s.options.Store.Tasks(ctx, b.id)
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.start.IsZero() {
		b.begin(outlineOf(tasks), run.StartedAt)
	} else {
		b.outline = outlineOf(tasks)
		b.redraw()
	}
	for _, m := range b.missed(tasks) {
		if m.starts {
			b.startTask(m.task.ID, m.at)
			continue
		}
		result, err := m.task.Load(ctx)
		if err != nil {
			return err
		}
		b.finishTask(&result)
	}
	if run.Status != store.Running {
		b.finish(run.Status, run.StartedAt, run.DurationMs)
	}
	return nil
}

// A pastRun is a run's tasks as the store has them, without their texts.
type pastRun struct {
	// summaries lists the visible ones.
	summaries []taskSummary
	byID      map[string]*store.Task
}

// readTasks makes up for what the store lacks, which is the tasks under way, if this server is running them.
func (s *Server) readTasks(ctx context.Context, runID string) (pastRun, error) {
	s.mu.Lock()
	b := s.live[runID]
	s.mu.Unlock()
	var past pastRun
	if b != nil { // first, so that the store has every result that the board tells of
		past.summaries = b.summaries()
	}
	tasks, err := s.options.Store.Tasks(ctx, runID)
	past.byID = make(map[string]*store.Task, len(tasks))
	for i := range tasks {
		past.byID[tasks[i].ID] = &tasks[i]
	}
	if b == nil {
		past.summaries = []taskSummary{}
		for _, n := range outlineOf(tasks).nodes() {
			summary := summaryOf(n)
			summary.end(&past.byID[n.task.ID].TaskResult)
			past.summaries = append(past.summaries, summary)
		}
	}
	return past, err
}

// load returns a task's result with its texts, and an empty one if the store has no such task.
func (p pastRun) load(ctx context.Context, id string) (engine.TaskResult, error) {
	if task := p.byID[id]; task != nil {
		return task.Load(ctx)
	}
	return engine.TaskResult{ID: id, Status: store.Pending}, nil
}

// A moment is the start or the end of a task.
type moment struct {
	at     time.Time
	task   *store.Task
	starts bool
}

// missed lists, in order, what has happened in a run that the board does not show yet.
func (b *board) missed(tasks []store.Task) (moments []moment) {
	var unreached []moment
	for i := range tasks {
		task := &tasks[i]
		switch c := b.byID[task.ID]; {
		case c == nil || c.Status == task.Status:
		case task.StartedAt.IsZero():
			unreached = append(unreached, moment{task: task})
		default:
			if c.progress == 0 {
				moments = append(moments, moment{task.StartedAt, task, true})
			}
			moments = append(moments, moment{at: task.StartedAt.Add(time.Duration(task.DurationMs * float64(time.Millisecond))), task: task})
		}
	}
	slices.SortStableFunc(moments, func(a, b moment) int { return a.at.Compare(b.at) })
	return append(moments, unreached...)
}
