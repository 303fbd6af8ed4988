package temporal

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

const (
	// patience is how long a run may be silent before its workers are asked after.
	patience = 3 * time.Second
	// stopWithin is how long workers have to end the tasks of a cancelled run.
	stopWithin = lostAfter + 5*time.Second
)

// A follower keeps the submitter's ledger in step with the workflow, whose id is the run's folder.
type follower struct {
	*Scheduler
	home
	workflow *engine.Workflow
	options  engine.Options

	ledger *engine.Ledger // nil until a worker has admitted the run
	open   map[string]*openJob
	// unjudged holds the jobs that Reuse has yet to be asked about.
	unjudged []*engine.Job
	// stopped has ended if the workflow has stopped the run, and says why.
	stopped context.Context
	// heard is when the last note came, and told the last notice since.
	heard time.Time
	told  string
}

// An openJob is a job that has not ended, and the number of its pieces of progress that were reported.
type openJob struct {
	*engine.Job
	pieces int
}

// follow returns when the run has ended. ctx only says when to cancel it.
func (f *follower) follow(ctx context.Context, execution string) (*engine.Result, error) {
	steady, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	incoming := make(chan news)
	go f.Cluster.watch(steady, f.Folder, execution, incoming)
	ticker := time.NewTicker(progressEvery)
	defer ticker.Stop()
	f.stopped, f.heard = steady, time.Now()
	var overdue <-chan time.Time
	for interrupted := ctx.Done(); f.ledger == nil || len(f.open) > 0; {
		var err error
		select {
		case n := <-incoming:
			if n.note != nil && len(n.note.Refusals) > 0 {
				return nil, joined(n.note.Refusals)
			}
			err = f.take(steady, ctx, n)
		case <-ticker.C:
			err = f.lookAround(steady)
		case <-interrupted:
			interrupted, overdue = nil, time.After(stopWithin)
			if err = ctx.Err(); f.ledger != nil {
				err = request(steady, func(ctx context.Context) error { return f.Cluster.client.CancelWorkflow(ctx, f.Folder, "") })
			}
		case <-overdue:
			err = errors.New("no worker confirmed the cancellation")
		}
		if err != nil {
			return f.abandon(ctx, err)
		}
	}
	return f.ledger.Close(f.stopped)
}

func joined(problems []*sandbox.Error) error {
	errs := make([]error, len(problems))
	for i, problem := range problems {
		errs[i] = problem
	}
	return errors.Join(errs...)
}

func (f *follower) take(ctx, caller context.Context, n news) error {
	if n.note == nil {
		f.notify(n.notice)
		return n.end
	}
	f.heard, f.told = time.Now(), ""
	if f.ledger == nil {
		ledger, jobs, err := engine.OpenLedger(ctx, f.workflow, f.options)
		if err != nil {
			return err
		}
		f.ledger = ledger
		f.add(jobs)
	}
	for i := range n.note.Endings {
		e := &n.note.Endings[i]
		if e.Stop != "" && f.stopped.Err() == nil {
			if f.stopped = e.Stop.context(f.workflow.Timeout); e.Stop == cancelled && caller.Err() != nil {
				f.stopped = caller // which may have passed a deadline instead
			}
		}
		if err := f.finish(ctx, e); err != nil {
			return err
		}
	}
	return f.judge(ctx)
}

func (f *follower) finish(ctx context.Context, e *ending) error {
	job := f.open[e.Task]
	if job == nil {
		return fmt.Errorf("a worker ended task %q out of turn: is it of another version?", e.Task)
	}
	var done report
	if e.Report != "" {
		if err := f.Cluster.blobs.get(ctx, e.Report, &done); err != nil {
			return err
		}
	}
	for job.pieces < done.Pieces {
		if err := f.reportPiece(ctx, job); err != nil {
			return err
		}
	}
	for _, event := range done.Events {
		f.ledger.Report(job.Job, event)
	}
	f.record(job, e.amend(done.Result))
	return nil
}

// record ends a job in the ledger. Temporal can only cancel a task, but one that a deadline ended has failed.
func (f *follower) record(job *openJob, result engine.TaskResult) {
	if result.Status == engine.Cancelled && errors.Is(f.stopped.Err(), context.DeadlineExceeded) {
		cause, ok := errors.AsType[*sandbox.Error](context.Cause(f.stopped))
		if !ok {
			cause = runtimes.Errorf(sandbox.KindTimeout, "Workflow timed out at the deadline of its caller")
		}
		result.Status, result.Error = engine.Failure, cause
	}
	delete(f.open, job.Task.ID)
	f.add(f.ledger.Finish(f.stopped, job.Job, result))
}

func (f *follower) add(jobs []*engine.Job) {
	for _, job := range jobs {
		f.open[job.Task.ID] = &openJob{Job: job}
	}
	if f.options.Reuse != nil {
		f.unjudged = append(f.unjudged, jobs...)
	}
}

// judge tells the workflow which of the new jobs an earlier result stands in for.
func (f *follower) judge(ctx context.Context) error {
	v := verdict{home: f.home, Tasks: map[string]*ending{}}
	for _, job := range f.unjudged {
		id := job.Task.ID
		if f.open[id] == nil {
			continue
		}
		v.Tasks[id] = nil
		if _, pinned := f.options.Pins[id]; pinned {
			continue
		}
		if result, ok := f.options.Reuse(job); ok && (result.Status == engine.Success || result.Status == engine.Skipped) {
			result.Cached = true
			key := f.reportKey(id, 0)
			if err := f.Cluster.blobs.put(ctx, key, report{Result: result}); err != nil {
				return err
			}
			v.Tasks[id] = new(endingOf(f.home, id, key, &result))
		}
	}
	if f.unjudged = nil; len(v.Tasks) == 0 {
		return nil
	}
	return unlessOver(f.Cluster.client.SignalWorkflow(ctx, f.Folder, "", verdictSignal, v))
}

func (f *follower) reportPiece(ctx context.Context, job *openJob) error {
	var events []engine.Event
	err := f.Cluster.blobs.get(ctx, f.progressKey(job.Task.ID, job.pieces), &events)
	job.pieces++
	for _, event := range events {
		f.ledger.Report(job.Job, event)
	}
	return err
}

// lookAround reports the progress of running tasks, and says so if there is no worker.
func (f *follower) lookAround(ctx context.Context) error {
	for _, job := range f.open {
		for f.Cluster.blobs.has(ctx, f.progressKey(job.Task.ID, job.pieces)) {
			if err := f.reportPiece(ctx, job); err != nil {
				return err
			}
		}
	}
	if time.Since(f.heard) < patience {
		return nil
	}
	f.heard = time.Now()
	if c := f.Cluster; c.unattended(ctx) {
		f.notify(fmt.Sprintf("no worker is polling the task queue %q; waiting for one: sluice worker --temporal %s", c.queue, c.address))
	} else if f.ledger == nil {
		f.notify(fmt.Sprintf("no worker has taken the run yet; those of the task queue %q are busy or gone", c.queue))
	}
	return nil
}

func (f *follower) notify(text string) {
	if text != "" && text != f.told && f.OnNotice != nil {
		f.told = text
		f.OnNotice(text)
	}
}

// abandon ends a run that can be followed no further. Its open tasks fail with
// the reason, or are cancelled if the caller has asked for that.
func (f *follower) abandon(caller context.Context, reason error) (*engine.Result, error) {
	if err := request(caller, func(ctx context.Context) error {
		return f.Cluster.client.TerminateWorkflow(ctx, f.Folder, "", reason.Error())
	}); err != nil {
		f.notify(fmt.Sprintf("the workflow %s may still be running on Temporal: %v", f.Folder, err))
	}
	if f.ledger == nil {
		return nil, reason
	}
	result := engine.TaskResult{Status: engine.Failure, Error: runtimes.AsError(reason)}
	if caller.Err() != nil {
		f.stopped, result = caller, engine.TaskResult{Status: engine.Cancelled}
	}
	for len(f.open) > 0 {
		for _, id := range slices.Sorted(maps.Keys(f.open)) {
			f.record(f.open[id], result)
		}
	}
	return f.ledger.Close(f.stopped)
}

// tidy removes the run's blobs.
func (f *follower) tidy(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), blobTimeout)
	defer cancel()
	if err := f.Cluster.blobs.removeFolder(ctx, f.Folder); err != nil {
		f.notify(fmt.Sprintf("%s is left in the blob store %s: %v", f.Folder, f.Cluster.blobs.name, err))
	}
}
