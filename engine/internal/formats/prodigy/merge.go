package prodigy

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/git"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/vars"
	"github.com/sluice-run/sluice/sandbox"
)

// mergeStep ends a map: it merges the items' commits, and makes ${map} for reduce.
// Running it again is harmless, since it passes over what is merged already.
type mergeStep struct{ registry sync.Locker }

type mapResults struct {
	Total      int          `json:"total"`
	Successful int          `json:"successful"`
	Failed     int          `json:"failed"`
	Results    []itemResult `json:"results"`
}

type itemResult struct {
	ID      string          `json:"item_id"`
	Item    json.RawMessage `json:"item"`
	Success bool            `json:"success"`
	Status  string          `json:"status"`
	Output  string          `json:"output"`
	Error   *string         `json:"error"`
	Commits []string        `json:"commits"`
}

func (s mergeStep) Run(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
	selection, items := job.Inputs[0], job.Inputs[1:]
	if selection.Status != engine.Success {
		return engine.Outcome{Skipped: true}, nil
	}
	works := make([]git.Work, len(items))
	for i := range items {
		if items[i].State != nil {
			if err := json.Unmarshal(items[i].State, &works[i]); err != nil {
				return engine.Outcome{}, fmt.Errorf("reading the commits of %s: %w", items[i].ID, err)
			}
		}
	}
	var outcome engine.Outcome
	var err error
	if job.Task.Local != "" {
		if outcome.Overrule, err = s.merge(ctx, job, items, works); err != nil {
			return outcome, invalid("merging the items", err)
		}
	}
	after, err := readScope(selection.State)
	if err != nil {
		return outcome, err
	}
	results, err := gather(items, works, outcome.Overrule)
	after.Given["map"] = vars.Encode(results)
	outcome.State = vars.Encode(after)
	return outcome, err
}

// merge returns, by id, why an item could not be merged.
func (s mergeStep) merge(ctx context.Context, job *engine.Job, items []engine.Input, works []git.Work) (map[string]*sandbox.Error, error) {
	repo, err := git.Open(ctx, job, s.registry)
	if repo == nil || err != nil {
		return nil, err
	}
	if err := repo.Sweep(context.WithoutCancel(ctx)); err != nil {
		job.Warn(fmt.Sprintf("looking for worktrees of an earlier try: %v", err))
	}
	merger := repo.Merger()
	defer merger.Close(ctx)
	failures := map[string]*sandbox.Error{}
	for i, work := range works {
		if items[i].Status != engine.Success || len(work.Commits) == 0 {
			continue
		}
		if ctx.Err() != nil {
			repo.WarnUnmerged()
			return failures, ctx.Err()
		}
		if err := merger.Merge(ctx, items[i].ID, work); err != nil {
			failures[items[i].ID] = keptOn(work, errors.New(err.Error()))
		}
	}
	return failures, nil
}

func gather(items []engine.Input, works []git.Work, overruled map[string]*sandbox.Error) (mapResults, error) {
	all := mapResults{Total: len(items), Results: make([]itemResult, len(items))}
	for i := range items {
		item := &items[i]
		spec, err := engine.SpecOf[itemSpec](item.Task)
		if err != nil {
			return all, err
		}
		result := itemResult{ID: item.ID, Item: spec.Item, Status: "Failed", Output: item.Output, Commits: append([]string{}, works[i].Commits...)}
		if failure := cmp.Or(overruled[item.ID], item.Error); failure != nil {
			all.Failed++
			if result.Error = &failure.Message; failure.Kind == sandbox.KindTimeout {
				result.Status = "Timeout"
			}
		} else if item.Status == engine.Success {
			all.Successful++
			result.Success, result.Status = true, "Success"
		}
		all.Results[i] = result
	}
	return all, nil
}
