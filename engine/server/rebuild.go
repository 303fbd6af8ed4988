package server

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/sluice-run/sluice/engine/store"
)

// liveBoard returns nil unless this server is running the run.
func (s *Server) liveBoard(id string) *board {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.live[id]
}

// findBoard returns the board of any run in the store.
func (s *Server) findBoard(ctx context.Context, id string) (*board, error) {
	if b := s.liveBoard(id); b != nil {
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
