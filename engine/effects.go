package engine

import (
	"context"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// Do reads, writes or fetches for the step as if a lambda had asked, and notes the
// effect. The policy and the folder are as a rule the job's own. A step that
// works elsewhere, as in a git worktree, gives those that hold there.
func (j *Job) Do(ctx context.Context, policy policies.Policy, dir string, request runtimes.Request) (runtimes.Reply, error) {
	box := j.run.engine.Sandbox
	if box == nil {
		box = sandbox.New(sandbox.Options{}) // it starts no worker for this, and so needs no Close
	}
	reply, used, err := box.Do(ctx, policy, dir, request)
	j.NoteEffect(used)
	return reply, err
}

// NoteEffect says that the step reached the world by itself, and with which
// rights, if any. They add to [TaskResult.Rights], and the task no longer counts
// as cached even if its lambdas were.
func (j *Job) NoteEffect(used policies.Policy) {
	j.noteWork()
	for ; j != nil; j = j.run.parent {
		j.run.mu.Lock()
		j.rights = j.rights.Widen(used)
		j.run.mu.Unlock()
	}
}

// noteWork says that something was done that no cache stood in for.
func (j *Job) noteWork() {
	for ; j != nil; j = j.run.parent {
		j.acted.Store(true)
	}
}
