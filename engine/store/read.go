package store

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/sluice-run/sluice/engine"
)

// Output returns the output of a run, which is empty until it has ended.
func (s *Store) Output(ctx context.Context, runID string) (string, error) {
	row, err := s.row(ctx, runID)
	if err != nil {
		return "", err
	}
	u := s.unpacker(ctx)
	output := u.text(row.output)
	return output, s.failed("read", u.err)
}

// Workflow returns the workflow as it was run, or last resumed. Each task's Spec
// is JSON, with ${NAME} in place of the values of the variables that its Env names.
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
	var keys, results []string
	err = s.each(ctx, func(rows *sql.Rows) error {
		keys, results = append(keys, ""), append(results, "")
		return rows.Scan(&keys[len(keys)-1], &results[len(results)-1])
	}, "SELECT coalesce(cache_key, ''), result FROM calls WHERE run = ? AND task = ? ORDER BY position", run, taskID)
	u := s.unpacker(ctx)
	for i := 0; i < len(keys) && err == nil; i++ {
		calls = append(calls, u.call(keys[i], results[i]))
		err = u.err
	}
	if err != nil {
		return nil, s.failed("read", fmt.Errorf("the calls of task %q: %w", taskID, err))
	}
	return calls, nil
}

// Cached returns the newest call with a key, or nil if there is none or it
// cannot be read. It is an [engine.Options.Cache] for a run that is not recorded,
// and gives every task the same.
func (s *Store) Cached(_ *engine.Task, key string) *engine.LambdaResult {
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
