package temporal

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/sluice-run/sluice/engine"
)

// job fetches all that an order refers to.
func (a *activities) job(ctx context.Context, p *localPlan, o *order) (*engine.Job, error) {
	wanted := slices.Concat(o.Inputs, o.After)
	inputs := make([]engine.Input, len(wanted))
	fetches, ctx := errgroup.WithContext(ctx)
	fetches.SetLimit(transfers)
	for i := range wanted {
		fetches.Go(func() error {
			result, err := a.result(ctx, wanted[i].Report, p.tasks[o.Task] == nil)
			if err == nil {
				inputs[i].TaskResult = wanted[i].amend(*result)
			}
			return err
		})
	}
	if err := fetches.Wait(); err != nil {
		return nil, err
	}

	// A task that is not in the plan comes with its spawner, whose result holds it.
	spawned := map[string]*engine.Task{}
	for i := range inputs {
		if input := &inputs[i]; input.Status != engine.Success {
			input.Group = nil
		} else if input.Group != nil {
			addByID(spawned, input.Group.Tasks)
		}
	}
	var err error
	find := func(id string) *engine.Task {
		if task := p.tasks[id]; task != nil {
			return task
		}
		if spawned[id] == nil {
			err = fmt.Errorf("the run has no task %q", id)
		}
		return spawned[id]
	}
	for i := range inputs {
		inputs[i].Task = find(inputs[i].ID)
	}
	n := len(o.Inputs)
	job := &engine.Job{Task: find(o.Task), RunStartedAt: o.RunStartedAt, Inputs: inputs[:n:n], After: inputs[n:]}
	return job, err
}

// result returns the result in a report, and an empty one if there is no report.
func (a *activities) result(ctx context.Context, key string, ofSpawner bool) (*engine.TaskResult, error) {
	fetch := func() (*engine.TaskResult, error) {
		var found struct{ Result engine.TaskResult }
		if key == "" {
			return &found.Result, nil
		}
		return &found.Result, a.blobs.get(ctx, key, &found)
	}
	if ofSpawner {
		return a.spawners.get(key, fetch)
	}
	return fetch()
}

// keptRecent is how many values a [recent] holds.
const keptRecent = 16

// recent remembers the values that were last fetched. Its zero value is ready for use.
type recent[T any] struct {
	mu     sync.Mutex
	keys   []string
	values []T
}

func (r *recent[T]) get(key string, fetch func() (T, error)) (T, error) {
	r.mu.Lock()
	if i := slices.Index(r.keys, key); i >= 0 {
		defer r.mu.Unlock()
		return r.values[i], nil
	}
	r.mu.Unlock()
	value, err := fetch()
	r.mu.Lock()
	defer r.mu.Unlock()
	if err == nil && !slices.Contains(r.keys, key) {
		excess := max(len(r.keys)+1-keptRecent, 0)
		r.keys, r.values = append(slices.Delete(r.keys, 0, excess), key), append(slices.Delete(r.values, 0, excess), value)
	}
	return value, err
}
