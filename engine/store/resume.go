package store

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// Resume returns the recording of an earlier run, whose Run keeps each task that
// succeeded unless its definition, its input or an import has changed. The
// error wraps [ErrBusy] while another recording of the run is open, in any process.
func (s *Store) Resume(ctx context.Context, runID string) (*Recording, error) {
	if _, err := s.row(ctx, runID); err != nil { // an id names a file, so it must be one of ours
		return nil, err
	}
	r, err := s.claim(ctx, runID)
	if err != nil {
		return nil, err
	}
	row, err := s.row(ctx, runID)
	if err == nil {
		r.earlier, err = s.taskRows(ctx, row.seq)
	}
	if err != nil {
		r.lock.release()
		return nil, err
	}
	r.seq, r.run = row.seq, row.summary
	r.run.Resumes++
	return r, nil
}

// digest is a hash of all that the tasks that follow can see of one, but for its timing.
func digest(task *engine.Task, result *engine.TaskResult) string {
	head, _ := json.Marshal([]any{ // plain data cannot fail
		task.ID, task.Title, task.Agent, task.AgentRole, task.LambdaName,
		result.Status, result.QC, hashOf(result.Output), hashOf(string(result.State)),
	})
	return hashOf(string(head))
}

// fingerprint is a hash of a task's definition and the digests of its inputs, or "" if it has none.
func fingerprint(task engine.Task, digests []string) string {
	task.Place, task.Labels = engine.Place{}, nil
	definition, err := json.Marshal(task)
	if err != nil {
		return ""
	}
	return hashOf(string(definition) + strings.Join(digests, ""))
}

// reuse notes a task's fingerprint, and returns its earlier result if that still stands.
func (r *Recording) reuse(ctx context.Context, box *sandbox.Sandbox, job *engine.Job) (engine.TaskResult, bool) {
	id := job.Task.ID
	digests := make([]string, 0, len(job.Inputs)+len(job.After))
	r.mu.Lock()
	task := r.open[id]
	for _, inputs := range [][]engine.Input{job.Inputs, job.After} {
		for i := range inputs {
			digests = append(digests, r.digests[inputs[i].ID])
			if r.again[inputs[i].ID] {
				r.again[id] = true // for a task of a group that is new
			}
		}
	}
	again := r.again[id]
	r.mu.Unlock()

	task.fingerprint = fingerprint(*job.Task, digests)
	earlier := r.earlier[id]
	if again || earlier == nil || earlier.fingerprint == "" || earlier.fingerprint != task.fingerprint {
		return engine.TaskResult{}, false
	}
	// Cut short, a check would fail and cost the task its result.
	ctx = context.WithoutCancel(ctx)
	calls, err := r.store.calls(ctx, r.seq, id)
	isImport := func(e sandbox.Effect) bool { return e.Op == runtimes.OpResolve || e.Op == runtimes.OpModule }
	mended := func(call *engine.LambdaResult) bool {
		return slices.ContainsFunc(box.Changed(ctx, call.Record), isImport)
	}
	if box != nil && slices.ContainsFunc(calls, mended) {
		return engine.TaskResult{}, false
	}
	u := r.store.unpacker(ctx)
	result := u.kept(&earlier.result)
	if err != nil || u.err != nil {
		task.unreadable = true
		return engine.TaskResult{}, false
	}
	task.kept = true
	return result, true
}

// runsAgain reports whether a task that has started is to run whatever it gave before.
func (r *Recording) runsAgain(task *engine.Task) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.again[task.ID]
}

// markFrom marks the task that the launch names, and all that follow it, to be run again.
func (r *Recording) markFrom(ctx context.Context, launch *Launch) error {
	if launch.From == "" {
		return nil
	}
	tasks, u := launch.Workflow.Tasks, r.store.unpacker(ctx)
	followers := make(map[string][]string, len(tasks))
	for i := range tasks {
		followers[tasks[i].ID] = nil
	}
	for i := range tasks {
		for _, need := range slices.Concat(tasks[i].DependsOn, tasks[i].After) {
			followers[need] = append(followers[need], tasks[i].ID)
		}
	}
	for i := range tasks {
		spawner := tasks[i].ID
		if row := r.earlier[spawner]; row != nil {
			if group, after := u.group(&row.result), slices.Clone(followers[spawner]); group != nil {
				for _, member := range group.Tasks {
					followers[member.ID], followers[spawner] = after, append(followers[spawner], member.ID)
				}
			}
		}
	}
	if _, known := followers[launch.From]; !known && u.err == nil {
		return fmt.Errorf("cannot resume from %q: no task has that id", launch.From)
	}
	for queue := []string{launch.From}; len(queue) > 0; queue = queue[1:] {
		if id := queue[0]; !r.again[id] {
			r.again[id], queue = true, append(queue, followers[id]...)
		}
	}
	return r.store.failed("read", u.err)
}
