package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/sluice-run/sluice/engine"
)

// A Recording is the sole right to run one run and to store it. Call Run at most once, and then Close.
type Recording struct {
	store *Store
	lock  runLock
	seq   int64
	run   Run
	// earlier holds the tasks as they stood when the run was resumed.
	earlier map[string]*taskRow
	// err is the first failure to write, after which nothing more is written.
	err error

	mu sync.Mutex // guards what follows
	// open holds the tasks that have started and not finished.
	open map[string]*openTask
	// digests holds a hash of what each finished task gives to those that follow.
	digests map[string]string
	// again holds the tasks that run whatever they gave before.
	again map[string]bool
}

// A Launch is what to run, and how.
type Launch struct {
	Workflow *engine.Workflow
	// Options are passed on to the engine, with the recording's own RunID, Record
	// and Cache. OnEvent hears of a result once it is stored. Reuse is asked about
	// a task that the recording does not keep itself.
	Options engine.Options
	// File is the path that the workflow can be read from again, if there is one.
	File string
	Arguments
	// NoCache runs every lambda. Their results still serve later runs.
	NoCache bool
	// From names a task of a resumed run that runs again, with all that follows it, without the cache.
	From string
	// Scheduler, if set, runs the workflow in place of [engine.Engine.Run].
	Scheduler engine.Scheduler
}

// Begin returns the recording of a new run. The store shows nothing of it until it starts.
func (s *Store) Begin(ctx context.Context) (*Recording, error) {
	var id [8]byte
	rand.Read(id[:])
	return s.claim(ctx, hex.EncodeToString(id[:]))
}

func (s *Store) claim(ctx context.Context, runID string) (*Recording, error) {
	lock, err := s.lock(ctx, runID)
	if err != nil {
		return nil, s.failed("write", err)
	}
	return &Recording{
		store: s, lock: lock, run: Run{ID: runID},
		open: map[string]*openTask{}, digests: map[string]string{}, again: map[string]bool{},
	}, nil
}

// ID returns the id of the run.
func (r *Recording) ID() string { return r.run.ID }

// Run is [engine.Engine.Run], with the run stored as it goes.
//
// If its start cannot be stored, no task runs, and the error is an *[Error]. If
// the store fails later, the run goes on to its end unrecorded, and Close says so.
func (r *Recording) Run(ctx context.Context, runner *engine.Engine, launch Launch) (*engine.Result, error) {
	if err := errors.Join(r.describe(&launch), r.markFrom(ctx, &launch)); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var startErr error
	options := launch.Options
	options.RunID, options.Record = r.run.ID, true
	options.Cache = func(task *engine.Task, key string) *engine.LambdaResult {
		if launch.NoCache || launch.From != "" && r.runsAgain(task) {
			return nil
		}
		return r.store.Cached(task, key)
	}
	options.Reuse = func(job *engine.Job) (engine.TaskResult, bool) {
		result, kept := r.reuse(ctx, runner.Sandbox, job)
		if kept || launch.Options.Reuse == nil || r.runsAgain(job.Task) {
			return result, kept
		}
		return launch.Options.Reuse(job)
	}
	options.OnEvent = func(event engine.Event) {
		if event.Type == engine.RunStarted {
			startErr = r.start(event, launch.Options.Pins)
		}
		if startErr != nil {
			cancel()
			return
		}
		warning := r.listen(event)
		if launch.Options.OnEvent == nil {
			return
		}
		if warning != "" {
			launch.Options.OnEvent(engine.Event{Type: engine.TaskWarned, RunID: event.RunID, Time: event.Time, Task: event.Task, Text: warning})
		}
		launch.Options.OnEvent(event)
	}
	if launch.Scheduler == nil {
		launch.Scheduler = runner.Run
	}
	result, err := launch.Scheduler(ctx, launch.Workflow, options)
	if startErr != nil {
		return nil, r.store.failed("write", startErr)
	}
	return result, err
}

// describe makes the summary of a run that is about to start. One that is resumed stays in its folder.
func (r *Recording) describe(launch *Launch) (err error) {
	launch.Options.Dir = cmp.Or(launch.Options.Dir, r.run.Dir)
	r.run = Run{
		ID: r.run.ID, Resumes: r.run.Resumes, Name: launch.Workflow.Name, Format: launch.Workflow.Format, Status: Running,
		Policy: launch.Options.Policy, Parallel: launch.Options.Parallel, Arguments: launch.Arguments,
	}
	if r.run.Dir, err = filepath.Abs(launch.Options.Dir); err == nil && launch.File != "" {
		r.run.File, err = filepath.Abs(launch.File)
	}
	if err != nil {
		return fmt.Errorf("finding the working directory: %w", err)
	}
	return nil
}

// Close lets others resume the run. Its error is an *[Error] if a part of the
// run could not be stored. The run then counts as [Interrupted] at that point.
func (r *Recording) Close() error {
	if r.lock.file.Locked() {
		r.lock.release()
	}
	return r.store.failed("write", r.err)
}
