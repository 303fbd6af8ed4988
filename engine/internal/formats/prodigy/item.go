package prodigy

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"sync"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/git"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/vars"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// An itemSpec leaves the steps to the task that spawned it, so that a long map does not repeat them.
type itemSpec struct {
	// Digest changes when those steps or their settings do.
	Digest string          `json:"digest"`
	Item   json.RawMessage `json:"item"`
	Index  int             `json:"index"`
	Total  int             `json:"total"`
}

// An itemState is what an item leaves for the merge.
type itemState struct {
	git.Work
	// Failed makes the state differ once an item succeeds, even if its output does not.
	Failed bool `json:"failed,omitempty"`
}

// itemStep runs the steps for one item.
type itemStep struct{ registry sync.Locker }

func (s itemStep) Run(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
	item, itemErr := engine.SpecOf[itemSpec](job.Task)
	spec, err := engine.SpecOf[mapSpec](job.Inputs[0].Task)
	if err := errors.Join(itemErr, err); err != nil {
		return engine.Outcome{}, err
	}
	f, err := newFrame(job, spec.Settings, spec.Phase)
	if err != nil {
		return engine.Outcome{}, err
	}
	f.Given["item"] = item.Item
	if !spec.Loop || spec.Phase != phaseMap {
		f.Given["item_index"], f.Given["item_total"] = vars.Encode(item.Index), vars.Encode(item.Total)
	}
	if !spec.Loop {
		f.Given["item_id"], f.Automation = vars.Encode(job.Task.ID), []string{"PRODIGY_ITEM_ID=" + job.Task.ID}
	}
	var worktree *git.Worktree
	if spec.Worktrees {
		if worktree, err = s.enter(ctx, f); err != nil {
			return engine.Outcome{}, invalid("making its worktree", err)
		}
	}
	outcome, err := f.runList(ctx, spec.Steps)
	var work git.Work
	if worktree != nil {
		work, err = leave(ctx, job, worktree, err)
	}
	outcome.State = vars.Encode(itemState{Work: work, Failed: err != nil})
	return outcome, err
}

// enter moves the job into a new worktree, if there is a repository.
func (s itemStep) enter(ctx context.Context, f *frame) (*git.Worktree, error) {
	repo, err := git.Open(ctx, f.job, s.registry)
	if repo == nil || err != nil {
		return nil, err
	}
	worktree, err := repo.Add(ctx, f.job.Task.ID)
	if err != nil {
		return nil, err
	}
	f.job.Policy = mirrored(f.job.Policy, f.job.Dir, repo.Root, worktree.Root)
	f.job.Dir = filepath.Join(worktree.Root, repo.Prefix)
	f.Automation = append(f.Automation, "PRODIGY_WORKTREE="+worktree.Name)
	return worktree, nil
}

// leave removes a worktree, and adds to the item's failure where its commits are.
func leave(ctx context.Context, job *engine.Job, worktree *git.Worktree, failure error) (git.Work, error) {
	work, err := worktree.Close(ctx)
	if errors.Is(ctx.Err(), context.Canceled) {
		worktree.Repo.WarnUnmerged()
	}
	if err != nil {
		job.Warn(err.Error())
		return work, cmp.Or(failure, err)
	}
	if work.Branch == "" {
		return work, failure
	}
	if failure == nil || errors.Is(failure, context.Canceled) {
		// The run may end before the merge, and with no chance to say anything.
		job.Log(sandbox.Log{Level: "info", Text: "commits wait on the branch " + work.Branch})
		return work, failure
	}
	if errors.Is(failure, context.DeadlineExceeded) {
		failure = context.Cause(ctx)
	}
	return work, keptOn(work, failure)
}

func keptOn(work git.Work, failure error) *sandbox.Error {
	kept := *runtimes.AsError(failure)
	if kept.Kind == sandbox.KindInternal {
		kept.Kind = sandbox.KindCommand
	}
	kept.Message, kept.Hint = kept.Message+"; its commits are on the branch "+work.Branch, ""
	return &kept
}
