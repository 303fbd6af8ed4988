package engine

import (
	"context"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// Do reads, writes or fetches for the step, as [sandbox.Do] does, and notes the effect.
func (j *Job) Do(ctx context.Context, policy policies.Policy, dir string, request runtimes.Request) (runtimes.Reply, error) {
	reply, used, err := sandbox.Do(ctx, policy, dir, request)
	j.NoteEffect()
	j.NoteRights(used)
	return reply, err
}

// NoteRights adds to [TaskResult.Rights].
func (j *Job) NoteRights(used policies.Policy) {
	for ; j != nil; j = j.run.parent {
		j.run.mu.Lock()
		j.rights = j.rights.Widen(used)
		j.run.mu.Unlock()
	}
}
