package store

import (
	"database/sql"
	"fmt"

	"github.com/sluice-run/sluice/engine"
)

// An openTask is what is known of a task between its start and its end.
type openTask struct {
	fingerprint string
	// kept says that its stored result stands.
	kept bool
	// unreadable says that it would stand, if it could be read.
	unreadable bool
	calls      []*engine.LambdaResult
}

// start stores a new run, or marks an earlier one and its tasks as under way again.
func (r *Recording) start(event engine.Event, pins map[string]string) error {
	var p packer
	r.run.StartedAt = event.Time
	summary, inputs := p.run(r.run), p.inputs(event.Workflow, pins)
	return r.store.writer.transact(func(t *transaction) {
		t.scan(&r.seq, `INSERT INTO runs (id, file, active_at, summary, inputs, output) VALUES (?, ?, ?, ?, ?, '{}')
			ON CONFLICT (id) DO UPDATE SET (file, active_at, summary, inputs, output) =
			(excluded.file, excluded.active_at, excluded.summary, excluded.inputs, excluded.output)
			RETURNING seq`, r.run.ID, r.run.File, event.Time.UnixMicro(), summary, inputs)
		t.exec("UPDATE tasks SET status = ? WHERE run = ?", string(Pending), r.seq)
		for id := range r.again {
			t.exec("UPDATE tasks SET fingerprint = '' WHERE run = ? AND id = ?", r.seq, id)
		}
		p.flush(t, r.seq)
	})
}

// listen takes the events of a run that has started, and returns what the user should be told, if anything.
func (r *Recording) listen(event engine.Event) (warning string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch event.Type {
	case engine.TaskStarted:
		r.open[event.Task.ID] = new(openTask)
	case engine.TaskRetried:
		r.open[event.Task.ID].calls = nil
	case engine.LambdaFinished:
		if task := r.open[event.Task.ID]; task != nil {
			task.calls = append(task.calls, event.Lambda)
		}
	case engine.TaskFinished:
		task := r.open[event.Task.ID]
		delete(r.open, event.Task.ID)
		r.digests[event.Task.ID] = digest(event.Task, event.Result)
		if r.err == nil {
			r.err = r.finishTask(task, event.Result)
		}
		if task != nil && task.unreadable {
			return fmt.Sprintf("task %q ran again, since its stored result cannot be read", event.Task.ID)
		}
	case engine.RunFinished:
		if r.err == nil {
			r.err = r.finish(event)
		}
	default:
	}
	return ""
}

// finishTask stores a result. The task is nil if it was not reached, or is overruled.
func (r *Recording) finishTask(task *openTask, result *engine.TaskResult) error {
	earlier := r.earlier[result.ID]
	// A result that was paid for outlasts a resume that is cut short, or fails before it.
	spared := earlier != nil && earlier.fingerprint != "" && earlier.result.Status == engine.Success &&
		(result.Status == engine.Cancelled || task == nil && result.Status == engine.Skipped)
	if spared || task != nil && task.kept && result.Error == nil {
		return r.store.writer.transact(func(t *transaction) {
			t.exec("UPDATE tasks SET status = ?, kept = 1 WHERE run = ? AND id = ?", string(result.Status), r.seq, result.ID)
		})
	}

	var p packer
	var fingerprint string
	var calls []string
	if task != nil {
		for _, call := range task.calls {
			calls = append(calls, p.call(call))
		}
		// One that overruled others must judge them again when they have run again.
		if (result.Status == engine.Success || result.Status == engine.Skipped) && len(result.Overrule) == 0 {
			fingerprint = task.fingerprint
		}
	}
	stored, overruled := p.task(result), task == nil && result.Status == engine.Failure
	return r.store.writer.transact(func(t *transaction) {
		if overruled { // the engine may have let go of the output and the logs
			t.exec(`UPDATE tasks SET status = ?1, fingerprint = '', result = json_set(result, '$.status', ?1, '$.error', json(?2))
				WHERE run = ?3 AND id = ?4`, string(result.Status), p.json(result.Error), r.seq, result.ID)
			return
		}
		t.exec("INSERT OR REPLACE INTO tasks (run, id, status, kept, fingerprint, result) VALUES (?, ?, ?, 0, ?, ?)",
			r.seq, result.ID, string(result.Status), fingerprint, stored)
		if earlier != nil {
			t.exec("DELETE FROM calls WHERE run = ? AND task = ?", r.seq, result.ID)
		}
		for i, call := range calls {
			key := sql.NullString{String: task.calls[i].Key, Valid: task.calls[i].Key != ""}
			t.exec("INSERT INTO calls (run, task, position, cache_key, result) VALUES (?, ?, ?, ?, ?)", r.seq, result.ID, i, key, call)
		}
		p.flush(t, r.seq)
	})
}

func (r *Recording) finish(event engine.Event) error {
	var p packer
	run := r.run
	run.summarise(event.Run)
	summary, output := p.run(run), p.json(p.text(event.Run.Output))
	return r.store.writer.transact(func(t *transaction) {
		t.exec("UPDATE runs SET active_at = ?, summary = ?, output = ? WHERE seq = ?", event.Time.UnixMicro(), summary, output, r.seq)
		p.flush(t, r.seq)
	})
}
