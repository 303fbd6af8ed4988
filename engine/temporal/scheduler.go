package temporal

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"

	"go.temporal.io/sdk/client"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// A Scheduler submits runs to the workers of a cluster. It is safe for concurrent use.
type Scheduler struct {
	Cluster *Cluster
	// WorkerRights leaves the rights of a run to the workers: of its policy, only
	// the time, memory and limits that it sets narrow theirs. Otherwise, a task
	// may do only what both policies allow.
	WorkerRights bool
	// OnNotice, if set, is told what the user should know and no event says, such
	// as that a run waits for a worker. It is never called during the run's OnEvent.
	OnNotice func(text string)
}

// Run answers as [engine.Engine.Run] does, with three differences. Workers do not
// wait for OnEvent. Options.Cache is not asked, so every lambda runs. And a task
// whose worker is lost starts again on another, so its effects may happen twice.
//
// With Options.Reuse, each task waits for its answer, and so for this process.
// Options.AdjustCall cannot reach the workers, and is refused.
func (s *Scheduler) Run(ctx context.Context, workflow *engine.Workflow, options engine.Options) (*engine.Result, error) {
	if options.AdjustCall != nil {
		return nil, errors.New("Options.AdjustCall cannot reach Temporal's workers: narrow the run's policy, or theirs")
	}
	if err := errors.Join(workflow.Validate(), refuseLocal(workflow)); err != nil {
		return nil, err
	}
	dir, err := policies.ResolvePath("", cmp.Or(options.Dir, "."))
	if err != nil {
		return nil, err
	}
	options.RunID = cmp.Or(options.RunID, randomHex(8))
	// A run that is resumed may keep its id, and must not find the blobs of the first.
	run := home{Folder: "sluice-" + randomHex(12)}
	f := &follower{Scheduler: s, home: run, workflow: workflow, options: options, open: map[string]*openJob{}}
	defer f.tidy(ctx)
	if err := s.Cluster.blobs.put(ctx, run.planKey(), plan{
		Workflow: workflow, RunID: options.RunID, Dir: dir, Policy: options.Policy, WorkerRights: s.WorkerRights,
		Parallel: options.Parallel, Pins: options.Pins, Record: options.Record,
	}); err != nil {
		return nil, err
	}
	first := startingState(run, workflow, options)
	// Were this cut short, nobody would know whether there is a workflow to cancel.
	starting, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*dialTimeout)
	defer cancel()
	execution, err := s.Cluster.client.ExecuteWorkflow(starting, client.StartWorkflowOptions{
		ID: run.Folder, TaskQueue: s.Cluster.queue, Memo: map[string]any{"run": options.RunID, "file": workflow.File},
	}, runWorkflow, first)
	if err != nil {
		return nil, fmt.Errorf("starting the run on Temporal at %s: %w", s.Cluster.address, err)
	}
	return f.follow(ctx, execution.GetRunID())
}

func startingState(run home, workflow *engine.Workflow, options engine.Options) state {
	// Both ledgers must refuse the same groups, so both count as the submitter's will.
	policy := options.Policy
	if workflow.Policy != nil {
		policy = workflow.Policy.Narrow(policy)
	}
	return state{
		home: run, Outline: engine.Workflow{Tasks: outline(workflow.Tasks), Timeout: workflow.Timeout},
		Parallel: options.Parallel, MaxTasks: policy.Max(policies.LimitTasks), AskFirst: options.Reuse != nil,
	}
}

// refuseLocal reports the first task that only works on one machine.
func refuseLocal(workflow *engine.Workflow) error {
	for i := range workflow.Tasks {
		task := &workflow.Tasks[i]
		if task.Local != "" {
			refusal := runtimes.Errorf(sandbox.KindDenied, "task %q needs %s, which cannot be spread over machines", task.ID, task.Local).
				WithHint("run it without --temporal")
			refusal.File, refusal.Line, refusal.Column = task.Place.File, task.Place.Line, task.Place.Column
			return refusal
		}
	}
	return nil
}

func randomHex(bytes int) string {
	id := make([]byte, bytes)
	rand.Read(id)
	return hex.EncodeToString(id)
}
