package store

import (
	"context"

	"github.com/sluice-run/sluice/policies"
)

// StepRights returns [engine.TaskResult.Rights] by id, for every stored task of a run, hidden ones too.
func (s *Store) StepRights(ctx context.Context, runID string) (map[string]policies.Policy, error) {
	row, err := s.row(ctx, runID)
	if err != nil {
		return nil, err
	}
	tasks, err := s.taskRows(ctx, row.seq)
	rights := make(map[string]policies.Policy, len(tasks))
	for id, task := range tasks {
		rights[id] = task.result.Rights
	}
	return rights, err
}
