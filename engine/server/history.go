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

// findRun takes a whole id alone, where the store would take its start too.
func (s *Server) findRun(ctx context.Context, id string) (store.Run, error) {
	run, err := s.options.Store.Find(ctx, id)
	if _, broken := errors.AsType[*store.Error](err); broken {
		return run, err
	}
	if err != nil || run.ID != id {
		return run, refuse(http.StatusNotFound, "there is no run %q", id)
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
	return b, s.catchUp(ctx, b)
}

// catchUp brings a rebuilt board up to what the store has.
func (s *Server) catchUp(ctx context.Context, b *board) error {
	result, err := s.options.Store.Result(ctx, b.id)
	if err != nil {
		return err
	}
	groups, err := s.options.Store.Groups(ctx, b.id)
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.start.IsZero() {
		workflow, err := s.options.Store.Workflow(ctx, b.id)
		if err != nil {
			return err
		}
		b.begin(outline{workflow.Tasks, groups}, result.StartedAt)
	} else {
		b.outline.groups = groups
		b.redraw()
	}
	for _, m := range b.missed(result) {
		if m.starts {
			b.startTask(m.task.ID, m.at)
			continue
		}
		b.finishTask(m.task)
	}
	if result.Status != store.Running {
		b.finish(result.Status, result.StartedAt, result.DurationMs)
	}
	return nil
}

// A moment is the start or the end of a task.
type moment struct {
	at     time.Time
	task   *engine.TaskResult
	starts bool
}

// missed lists, in order, what has happened in a run that the board does not show yet.
func (b *board) missed(result *engine.Result) (moments []moment) {
	var unreached []moment
	for i := range result.Tasks {
		task := &result.Tasks[i]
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
