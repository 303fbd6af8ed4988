// Package ordered does work in parallel, and keeps its results in order.
package ordered

import (
	"context"
	"iter"
	"sync"
	"sync/atomic"
)

// Map does the work for several items at once, and yields the results in the
// items' order. It ends early if ctx is cancelled, and leaves no work running.
func Map[Item, Result any](ctx context.Context, items []Item, parallel int, work func(context.Context, Item) Result) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		results := make([]chan Result, len(items))
		for i := range results {
			results[i] = make(chan Result, 1)
		}
		var taken atomic.Int64
		for range min(parallel, len(items)) {
			workers.Go(func() {
				for i := int(taken.Add(1)) - 1; i < len(items) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
					results[i] <- work(ctx, items[i])
				}
			})
		}
		for _, next := range results {
			select {
			case result := <-next:
				if ctx.Err() != nil || !yield(result) {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	}
}
