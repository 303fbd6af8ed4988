package store

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/sandbox"
)

// A taskRow is a row of tasks.
type taskRow struct {
	status      engine.Status
	kept        bool
	fingerprint string
	result      storedTask
}

func (s *Store) taskRows(ctx context.Context, run int64) (map[string]*taskRow, error) {
	tasks := map[string]*taskRow{}
	err := s.each(ctx, func(rows *sql.Rows) error {
		var id string
		row := new(taskRow)
		err := rows.Scan(&id, &row.status, &row.kept, &row.fingerprint, asJSON{&row.result})
		tasks[id] = row
		return err
	}, "SELECT id, status, kept, fingerprint, result FROM tasks WHERE run = ?", run)
	return tasks, s.failed("read", err)
}

// currentRow is row, with a run that lost its process marked as [Interrupted].
func (s *Store) currentRow(ctx context.Context, runID string) (runRow, error) {
	row, err := s.row(ctx, runID)
	if err != nil || row.summary.Status != Running {
		return row, err
	}
	if live, err := s.isLive(runID); live || err != nil {
		return row, s.failed("read", err)
	}
	// It may have ended, or been resumed, since the first look.
	resumes := row.summary.Resumes
	if row, err = s.row(ctx, runID); row.summary.Status == Running && row.summary.Resumes == resumes {
		row.summary.Status = Interrupted
	}
	return row, err
}

// Result returns how a run ended, with every task's output and logs. For one
// that is [Running] or [Interrupted], it returns how far it has come.
func (s *Store) Result(ctx context.Context, runID string) (*engine.Result, error) {
	row, err := s.currentRow(ctx, runID)
	if err != nil {
		return nil, err
	}
	tasks, err := s.taskRows(ctx, row.seq)
	if err != nil {
		return nil, err
	}
	run, u := row.summary, s.unpacker(ctx)
	l := lister{unpacker: u, rows: tasks, result: &engine.Result{
		RunID: run.ID, Status: run.Status, Output: u.text(row.output), Error: run.Error,
		StartedAt: run.StartedAt, DurationMs: run.DurationMs, Tasks: []engine.TaskResult{},
	}}
	l.list(u.outline(row.inputs).Tasks)
	if run.Status == Running {
		l.result.DurationMs = milliseconds(time.Since(run.StartedAt))
	}
	if u.err != nil {
		return nil, s.failed("read", u.err)
	}
	return l.result, nil
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// A lister puts stored tasks in the order in which the engine lists them.
type lister struct {
	*unpacker
	rows   map[string]*taskRow
	result *engine.Result
}

func (l *lister) list(tasks []engine.Task) {
	for i := range tasks {
		task, group := l.task(tasks[i].ID)
		l.result.Tokens.Input += task.Tokens.Input
		l.result.Tokens.Output += task.Tokens.Output
		if l.result.Status == Interrupted && !task.StartedAt.IsZero() {
			l.result.DurationMs = max(l.result.DurationMs, milliseconds(task.StartedAt.Sub(l.result.StartedAt))+task.DurationMs)
		}
		if !tasks[i].Hidden {
			l.result.Tasks = append(l.result.Tasks, task)
		}
		if group != nil {
			l.list(group.Tasks)
		}
	}
}

func (l *lister) task(id string) (engine.TaskResult, *engine.Group) {
	row, unreached := l.rows[id], engine.TaskResult{ID: id, Status: engine.Cancelled, Logs: []sandbox.Log{}}
	switch {
	case row == nil || row.status == Pending:
		if l.result.Status == Running {
			unreached.Status = Pending
		}
		return unreached, nil
	case row.status != row.result.Status:
		unreached.Status = row.status
		return unreached, nil
	}
	task := l.shown(&row.result)
	task.Cached = task.Cached || row.kept
	return task, l.group(&row.result)
}

// Workflow returns the workflow as it was run, or last resumed. Each task's Spec is JSON.
func (s *Store) Workflow(ctx context.Context, runID string) (*engine.Workflow, error) {
	row, err := s.row(ctx, runID)
	if err != nil {
		return nil, err
	}
	u := s.unpacker(ctx)
	workflow := u.workflow(row.inputs)
	return workflow, s.failed("read", u.err)
}

// Pins returns, by id, the outputs that a run was given.
func (s *Store) Pins(ctx context.Context, runID string) (map[string]string, error) {
	row, err := s.row(ctx, runID)
	if err != nil {
		return nil, err
	}
	u, pins := s.unpacker(ctx), map[string]string{}
	for id, output := range row.inputs.Pins {
		pins[id] = u.text(output)
	}
	return pins, s.failed("read", u.err)
}

// Calls returns the calls of lambdas in a task's last try, in the order in which
// they ended, with their records. That holds too for a task that came from the
// cache or that a resume kept. A task that called none, or has not finished, has none.
func (s *Store) Calls(ctx context.Context, runID, taskID string) ([]*engine.LambdaResult, error) {
	var run int64
	if err := s.db.QueryRowContext(ctx, "SELECT coalesce(max(seq), 0) FROM runs WHERE id = ?", runID).Scan(&run); err != nil {
		return nil, s.failed("read", err)
	}
	if run == 0 {
		return nil, noSuchRun(runID)
	}
	return s.calls(ctx, run, taskID)
}

func (s *Store) calls(ctx context.Context, run int64, taskID string) (calls []*engine.LambdaResult, err error) {
	u := s.unpacker(ctx)
	err = s.each(ctx, func(rows *sql.Rows) error {
		var key, result string
		if err := rows.Scan(&key, &result); err != nil {
			return err
		}
		calls = append(calls, u.call(key, result))
		return u.err
	}, "SELECT coalesce(cache_key, ''), result FROM calls WHERE run = ? AND task = ? ORDER BY position", run, taskID)
	if err != nil {
		return nil, s.failed("read", fmt.Errorf("the calls of task %q: %w", taskID, err))
	}
	return calls, nil
}

// Cached returns the newest call with a key, or nil if there is none or it
// cannot be read. It is an [engine.Options.Cache] for a run that is not recorded.
func (s *Store) Cached(key string) *engine.LambdaResult {
	var result string
	if s.writer.peek(&result, "SELECT result FROM calls WHERE cache_key = ? ORDER BY rowid DESC LIMIT 1", key) != nil {
		return nil
	}
	u := s.unpacker(context.Background())
	if call := u.call(key, result); u.err == nil {
		return call
	}
	return nil
}
