package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/sluice-run/sluice/engine"
)

// A Task is one task of a recorded run and how it stands, without the texts that
// can be large: the output, the logs and the Spec.
type Task struct {
	Definition *engine.Task
	// Spawner is the id of the task whose group it is in, if any.
	Spawner string
	engine.TaskResult

	store        *Store
	output, logs text
}

// Load returns the task's result with its output and logs.
func (t *Task) Load(ctx context.Context) (engine.TaskResult, error) {
	u := t.store.unpacker(ctx)
	result := u.withTexts(t.TaskResult, t.output, t.logs)
	return result, t.store.failed("read", u.err)
}

// Tasks lists a run's tasks in the order of its result, and the hidden ones too.
func (s *Store) Tasks(ctx context.Context, runID string) ([]Task, error) {
	row, err := s.currentRow(ctx, runID)
	if err != nil {
		return nil, err
	}
	return s.tasks(ctx, &row)
}

func (s *Store) tasks(ctx context.Context, run *runRow) ([]Task, error) {
	rows, err := s.taskRows(ctx, run.seq)
	if err != nil {
		return nil, err
	}
	l := lister{unpacker: s.unpacker(ctx), rows: rows, unreached: engine.Cancelled}
	if run.summary.Status == Running {
		l.unreached = Pending
	}
	l.list(l.outline(run.inputs).Tasks, "")
	return l.tasks, s.failed("read", l.err)
}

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

// A lister puts stored tasks in the order in which the engine lists them.
type lister struct {
	*unpacker
	rows map[string]*taskRow
	// unreached is the status of a task that has not ended.
	unreached engine.Status
	tasks     []Task
}

func (l *lister) list(definitions []engine.Task, spawner string) {
	for i := range definitions {
		id := definitions[i].ID
		definitions[i].Spec = nil
		task := Task{Definition: &definitions[i], Spawner: spawner, TaskResult: engine.TaskResult{ID: id, Status: l.unreached}, store: l.store}
		var group *engine.Group
		switch row := l.rows[id]; {
		case row == nil || row.status == Pending:
		case row.status != row.result.Status: // the result is from before a resume
			task.Status = row.status
		default:
			task.TaskResult, task.output, task.logs = row.result.listed(), row.result.Output, row.result.Logs
			task.Cached = task.Cached || row.kept
			group = l.group(&row.result)
		}
		if l.tasks = append(l.tasks, task); group != nil {
			l.list(group.Tasks, id)
		}
	}
}

// Result returns how a run ended, with every task's output and logs. For one
// that is [Running] or [Interrupted], it returns how far it has come.
func (s *Store) Result(ctx context.Context, runID string) (*engine.Result, error) {
	return s.result(ctx, runID, true)
}

func (s *Store) result(ctx context.Context, runID string, withTexts bool) (*engine.Result, error) {
	row, err := s.currentRow(ctx, runID)
	if err != nil {
		return nil, err
	}
	tasks, err := s.tasks(ctx, &row)
	if err != nil {
		return nil, err
	}
	run, u := &row.summary, s.unpacker(ctx)
	result := &engine.Result{
		RunID: run.ID, Status: run.Status, Error: run.Error, StartedAt: run.StartedAt, DurationMs: run.DurationMs,
		Tasks: make([]engine.TaskResult, 0, len(tasks)),
	}
	if run.Status == Running {
		result.DurationMs = milliseconds(time.Since(run.StartedAt))
	}
	for i := range tasks {
		task := &tasks[i]
		result.Tokens.Input += task.Tokens.Input
		result.Tokens.Output += task.Tokens.Output
		if run.Status == Interrupted && !task.StartedAt.IsZero() {
			result.DurationMs = max(result.DurationMs, milliseconds(task.StartedAt.Sub(run.StartedAt))+task.DurationMs)
		}
		switch {
		case task.Definition.Hidden:
		case withTexts:
			result.Tasks = append(result.Tasks, u.withTexts(task.TaskResult, task.output, task.logs))
		default:
			result.Tasks = append(result.Tasks, task.TaskResult)
		}
	}
	if withTexts {
		result.Output = u.text(row.output)
	}
	if u.err != nil {
		return nil, s.failed("read", u.err)
	}
	return result, nil
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
