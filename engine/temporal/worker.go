package temporal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/sdk/activity"
	sdk "go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/problems"
	"github.com/sluice-run/sluice/policies"
)

// heartbeatEvery is also how long a cancellation takes to reach a task.
const heartbeatEvery = 500 * time.Millisecond

// A Worker runs the tasks that any [Scheduler] of its cluster submits.
type Worker struct {
	Cluster *Cluster
	Engine  *engine.Engine
	// Policy holds the most that a task may do here. Submitters and workflows can only narrow it.
	Policy policies.Policy
	// Parallel is how many tasks run at once, of all runs: [engine.DefaultParallel] unless given.
	Parallel int
	// Drain is how long tasks may go on once the worker stops. Those that need longer go to another.
	Drain time.Duration
}

// Run works until ctx ends, or until the server refuses the worker for good.
func (w *Worker) Run(ctx context.Context) error {
	poller := worker.New(w.Cluster.client, w.Cluster.queue, worker.Options{
		MaxConcurrentActivityExecutionSize: cmp.Or(w.Parallel, engine.DefaultParallel),
		MaxHeartbeatThrottleInterval:       heartbeatEvery,
		WorkerStopTimeout:                  w.Drain,
		DeadlockDetectionTimeout:           time.Minute, // restoring a large ledger takes more than the default second
	})
	a := &activities{Worker: w, blobs: w.Cluster.blobs}
	poller.RegisterWorkflowWithOptions(drive, workflow.RegisterOptions{Name: runWorkflow})
	poller.RegisterActivityWithOptions(a.admit, activity.RegisterOptions{Name: admitActivity})
	poller.RegisterActivityWithOptions(a.runTask, activity.RegisterOptions{Name: taskActivity})
	stop := make(chan any)
	defer context.AfterFunc(ctx, func() { close(stop) })()
	if err := poller.Run(stop); err != nil {
		return fmt.Errorf("polling the task queue %q at %s: %w", w.Cluster.queue, w.Cluster.address, err)
	}
	return nil
}

type activities struct {
	*Worker
	blobs *blobs
	// Every task of a run reads its plan, and every task of a group the report of its spawner.
	plans    recent[*localPlan]
	spawners recent[*engine.TaskResult]
}

// admit says why this worker would not start a run.
func (a *activities) admit(ctx context.Context, run home) (note, error) {
	defer keepAlive(ctx)()
	p, err := a.plan(ctx, run)
	if err != nil {
		return note{}, final(ctx, err)
	}
	return note{home: run, Refusals: problems.In(a.Engine.Admit(p.workflow, p.options))}, nil
}

// runTask returns an error only if the task has no result: a failure is one.
func (a *activities) runTask(ctx context.Context, o order) (ending, error) {
	defer keepAlive(ctx)()
	p, err := a.plan(ctx, o.home)
	if err != nil {
		return ending{}, final(ctx, err)
	}
	job, err := a.job(ctx, p, &o)
	if err != nil {
		return ending{}, final(ctx, err)
	}
	bounded := ctx
	if timeout := p.workflow.Timeout; timeout > 0 {
		var cancel context.CancelFunc
		bounded, cancel = context.WithDeadlineCause(ctx, o.RunStartedAt.Add(timeout), timedOut(timeout))
		defer cancel()
	}
	attempt := activity.GetInfo(ctx).Attempt
	progress := startProgress(ctx, a.blobs, &o, attempt)
	options := p.options
	options.OnEvent = progress.add
	done := report{Result: a.Engine.RunTask(bounded, p.workflow, job, options)}
	done.Events, done.Pieces = progress.close()
	if done.Result.Status == engine.Cancelled && abandoned(ctx) {
		return ending{}, errAbandoned
	}

	key := o.reportKey(o.Task, attempt)
	saving, cancel := context.WithTimeout(context.WithoutCancel(ctx), blobTimeout)
	defer cancel()
	if err := a.blobs.put(saving, key, done); err != nil {
		return ending{}, final(ctx, err)
	}
	e := endingOf(o.home, o.Task, key, &done.Result)
	if errors.Is(bounded.Err(), context.DeadlineExceeded) {
		e.Stop = expired
	}
	return e, nil
}

var errAbandoned = errors.New("the worker stopped, or lost the server, while it ran the task")

// abandoned reports whether an activity was ended by anything but its workflow.
func abandoned(ctx context.Context) bool {
	return ctx.Err() != nil && !sdk.IsCanceledError(context.Cause(ctx))
}

// final keeps Temporal from trying an activity again, unless its worker is leaving.
func final(ctx context.Context, err error) error {
	if abandoned(ctx) {
		return errAbandoned
	}
	return sdk.NewNonRetryableApplicationError(err.Error(), "blob", nil)
}

// keepAlive sends heartbeats until the function that it returns is called.
func keepAlive(ctx context.Context) (stop func()) {
	return every(heartbeatEvery, func() { activity.RecordHeartbeat(ctx) })
}

// every calls do at each interval. Once stop returns, no call is under way.
func every(interval time.Duration, do func()) (stop func()) {
	quit := make(chan struct{})
	go func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				do()
			case <-quit:
				return
			}
		}
	}()
	return func() { quit <- struct{}{} }
}
