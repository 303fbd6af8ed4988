package temporal

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	sdk "go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

const (
	// longHistory is the number of events at which a workflow starts no more
	// activities, to continue as new when the last has ended. Temporal warns at 10,240.
	longHistory = 8000
	// largeHistory does the same in bytes. Temporal ends a workflow at 50 MB.
	largeHistory = 20 << 20
	// maxInFlight keeps a workflow below Temporal's 2,000 pending activities.
	maxInFlight = 500
	// lostAfter is how long a worker may be silent, and maxAttempts how many workers a task may lose.
	lostAfter   = 10 * time.Second
	maxAttempts = 5
	// lateness is how long after the run's deadline its activities are
	// cancelled. Those that a worker has taken keep the deadline themselves.
	lateness = 5 * time.Second
	// forever stands where Temporal requires a bound and the engine keeps its own.
	forever = 365 * 24 * time.Hour
)

// A driver is one execution of the workflow.
type driver struct {
	state
	ledger *engine.Ledger
	// due holds the jobs that have no activity yet, and open all that have not ended.
	due      []*engine.Job
	open     map[string]*engine.Job
	inFlight int
	arrived  []ending
	stop     stop
}

// drive is the workflow. It fails or is cancelled if the run is, for Temporal's own tools to show.
func drive(ctx workflow.Context, s state) error {
	d := &driver{state: s, open: map[string]*engine.Job{}}
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: forever, HeartbeatTimeout: lostAfter, WaitForCancellation: true,
		RetryPolicy: &sdk.RetryPolicy{MaximumAttempts: maxAttempts, BackoffCoefficient: 1},
	})
	if d.StartedAt.IsZero() {
		if err := d.admit(ctx); err != nil {
			return err
		}
	}
	if err := d.restore(); err != nil {
		return err
	}
	d.runTasks(ctx)
	if len(d.open) > 0 {
		return workflow.NewContinueAsNewError(ctx, runWorkflow, d.state)
	}
	switch result, _ := d.ledger.Close(d.stop.context(d.Outline.Timeout)); result.Status {
	case engine.Success:
		return nil
	case engine.Cancelled:
		return sdk.NewCanceledError()
	default:
		return sdk.NewApplicationError("the run failed", "failure")
	}
}

func (d *driver) admit(ctx workflow.Context) error {
	var answer note
	if err := workflow.ExecuteActivity(ctx, admitActivity, d.home).Get(ctx, &answer); err != nil {
		return err
	}
	write(ctx, answer)
	if len(answer.Refusals) > 0 {
		return sdk.NewApplicationError(answer.Refusals[0].Message, "refused")
	}
	d.StartedAt = workflow.Now(ctx)
	return nil
}

// write puts a note in the history, where the submitter can wait for it without troubling a worker.
func write(ctx workflow.Context, n note) {
	workflow.SideEffect(ctx, func(workflow.Context) any { return n })
}

// restore opens the ledger, and brings it to where the last execution left it.
func (d *driver) restore() error {
	ledger, jobs, err := engine.OpenLedger(d.stop.context(0), &d.Outline, engine.Options{
		RunID: d.Folder, Parallel: d.Parallel, KeepOutputs: true, Policy: policies.Policy{}.WithLimit(policies.LimitTasks, d.MaxTasks),
	})
	if err != nil {
		return err
	}
	d.ledger = ledger
	d.add(jobs)
	for i := range d.Endings {
		d.finish(&d.Endings[i])
	}
	d.due = slices.DeleteFunc(d.due, func(job *engine.Job) bool { return d.open[job.Task.ID] == nil })
	if d.Verdicts == nil {
		d.Verdicts = map[string]*ending{}
	}
	return nil
}

func (d *driver) add(jobs []*engine.Job) {
	slices.Reverse(jobs)
	d.due = append(d.due, jobs...)
	for _, job := range jobs {
		d.open[job.Task.ID] = job
	}
}

func (d *driver) finish(e *ending) {
	job := d.open[e.Task]
	delete(d.open, e.Task)
	d.add(d.ledger.Finish(e.Stop.context(d.Outline.Timeout), job, e.result()))
}

// runTasks returns when the run is over, or when its history is long and no activity is in flight.
func (d *driver) runTasks(ctx workflow.Context) {
	steady, _ := workflow.NewDisconnectedContext(ctx)
	tasks, cancelTasks := workflow.WithCancel(ctx)
	if timeout := d.Outline.Timeout; timeout > 0 {
		workflow.Go(steady, func(ctx workflow.Context) {
			_ = workflow.Sleep(ctx, d.StartedAt.Add(timeout+lateness).Sub(workflow.Now(ctx))) // nothing cancels it
			cancelTasks()
		})
	}
	verdicts := workflow.GetSignalChannel(ctx, verdictSignal)
	for {
		for v := (verdict{}); verdicts.ReceiveAsync(&v); v = (verdict{}) {
			maps.Copy(d.Verdicts, v.Tasks)
		}
		d.checkStop(ctx)
		info := workflow.GetInfo(ctx)
		long := info.GetCurrentHistoryLength() > longHistory || info.GetCurrentHistorySize() > largeHistory
		if !long || d.stop != "" {
			d.dispatch(tasks, steady)
		}
		if len(d.arrived) > 0 {
			d.takeArrivals(ctx)
			continue
		}
		if len(d.open) == 0 || long && d.inFlight == 0 {
			return
		}
		_ = workflow.Await(steady, func() bool { // nothing cancels it
			return len(d.arrived) > 0 || verdicts.Len() > 0 || d.stop == "" && tasks.Err() != nil
		})
	}
}

func (d *driver) checkStop(ctx workflow.Context) {
	switch timeout := d.Outline.Timeout; {
	case d.stop != "":
	case ctx.Err() != nil:
		d.stop = cancelled
	case timeout > 0 && workflow.Now(ctx).Sub(d.StartedAt) >= timeout,
		slices.ContainsFunc(d.arrived, func(e ending) bool { return e.Stop == expired }):
		d.stop = expired
	}
}

func (d *driver) takeArrivals(ctx workflow.Context) {
	arrived := d.arrived
	d.arrived = nil
	for i := range arrived {
		arrived[i].home, arrived[i].Stop = home{}, d.stop
		d.finish(&arrived[i])
	}
	d.Endings = append(d.Endings, arrived...)
	write(ctx, note{home: d.home, Endings: arrived})
}

// dispatch starts or ends the due jobs that need wait no longer.
func (d *driver) dispatch(tasks, steady workflow.Context) {
	d.due = slices.DeleteFunc(d.due, func(job *engine.Job) bool {
		id := job.Task.ID
		reused, judged := d.Verdicts[id]
		switch {
		case reused != nil:
			d.arrived = append(d.arrived, *reused)
		case d.stop != "":
			d.arrived = append(d.arrived, ending{reference: reference{Task: id, Status: engine.Cancelled}})
		case d.AskFirst && !judged, d.inFlight >= maxInFlight:
			return false
		default:
			d.start(tasks, steady, job)
		}
		delete(d.Verdicts, id)
		return true
	})
}

func (d *driver) start(tasks, steady workflow.Context, job *engine.Job) {
	d.inFlight++
	// With the task in its id, a replay notices if another one is started in its place.
	options := workflow.GetActivityOptions(tasks)
	options.ActivityID = fmt.Sprintf("%.40s-%s", job.Task.ID, digest(job.Task.ID))
	future := workflow.ExecuteActivity(workflow.WithActivityOptions(tasks, options), taskActivity, order{
		home: d.home, Task: job.Task.ID, RunStartedAt: d.StartedAt, Inputs: references(job.Inputs), After: references(job.After),
	})
	workflow.Go(steady, func(ctx workflow.Context) {
		var e ending
		if err := future.Get(ctx, &e); err != nil {
			e = ending{reference: reference{Task: job.Task.ID, Status: engine.Cancelled}}
			if tasks.Err() == nil {
				e.Status, e.Error = engine.Failure, explain(err)
			}
		}
		d.inFlight--
		d.arrived = append(d.arrived, e)
	})
}

// explain says why an activity or a workflow gave no answer, without Temporal's wrappers.
func explain(err error) *sandbox.Error {
	if failure, ok := errors.AsType[*sdk.ApplicationError](err); ok {
		return runtimes.Errorf(sandbox.KindInternal, "%s", failure.Message())
	}
	if sdk.IsTimeoutError(err) {
		return runtimes.Errorf(sandbox.KindInternal, "%d workers in a row were lost while they ran the task", maxAttempts)
	}
	return runtimes.Errorf(sandbox.KindInternal, "%v", err)
}
