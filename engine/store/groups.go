package store

import (
	"context"
	"database/sql"

	"github.com/sluice-run/sluice/engine"
)

// Groups returns the tasks that were spawned in a run, by the id of the task that spawned them.
func (s *Store) Groups(ctx context.Context, runID string) (map[string][]engine.Task, error) {
	groups, u := map[string][]engine.Task{}, s.unpacker(ctx)
	err := s.each(ctx, func(rows *sql.Rows) error {
		var id string
		var stored storedTask
		if err := rows.Scan(&id, asJSON{&stored}); err != nil {
			return err
		}
		if group := u.group(&stored); group != nil {
			groups[id] = group.Tasks
		}
		return u.err
	}, `SELECT id, result FROM tasks WHERE run = (SELECT seq FROM runs WHERE id = ?)
		AND status = result ->> '$.status' AND result ->> '$.group' IS NOT NULL`, runID)
	return groups, s.failed("read", err)
}
