package sandbox

import (
	"context"
	"errors"
	"fmt"
	"math/bits"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/pool"
	"github.com/sluice-run/sluice/sandbox/internal/worker"
)

// smallestClass is the least memory that a worker is set up for.
const smallestClass = int64(16 * policies.MiB)

// dispatch finds the session a worker.
func (s *Sandbox) dispatch(ctx context.Context, session *session) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-ctx.Done():
		return ctx.Err()
	}
	source, putBack, err := s.sourceFor(&session.request.Script, session.call.Policy)
	if err != nil {
		return err
	}
	defer putBack()
	// A worker may be killed while it starts or is idle, and that is no fault of the next call.
	const tries = 3
	for try := 1; ; try++ {
		worker, err := source.Acquire(ctx)
		again := errors.Is(err, pool.ErrKilled)
		if err == nil {
			var delivered bool
			delivered, err = session.run(ctx, worker)
			again = !delivered
		}
		if !again || try == tries {
			return err
		}
	}
}

// sourceFor takes the workers for a script under a policy off the shelf.
func (s *Sandbox) sourceFor(script *Script, policy policies.Policy) (source pool.Source, putBack func(), err error) {
	switch memory := memoryClass(policy); script.Language {
	case JavaScript, TypeScript:
		return s.javaScriptSource("lambdas", memory)
	case Python:
		return s.pythonSource(policy, memory)
	case Wasm:
		return s.wasmSource(script.Source, memory)
	default:
		return nil, nil, runtimes.Errorf(KindSyntax, "unknown language %q", script.Language).WithHint("use javascript, typescript, python or wasm")
	}
}

// memoryClass rounds the memory limit up to a power of two. Workers are pooled
// by it, since an rlimit cannot be raised again; each call is held to its own limit.
func memoryClass(policy policies.Policy) int64 {
	return max(smallestClass, 1<<bits.Len64(uint64(policy.MaxMemory()-1)))
}

// javaScriptSource keeps the workers of each purpose apart.
func (s *Sandbox) javaScriptSource(purpose string, memory int64) (source pool.Source, putBack func(), err error) {
	return s.shelf.Take(pool.Sort{Runtime: "javascript", Memory: memory, Detail: purpose}, func() (pool.Source, error) {
		return s.newPool(memory, pool.Config{Args: worker.Args(memory)})
	})
}

// newPool completes config with what all pools have in common.
func (s *Sandbox) newPool(memory int64, config pool.Config) (_ pool.Source, err error) {
	if config.Binary, err = s.binary(); err != nil {
		return nil, fmt.Errorf("finding the binary to start as a worker: %w", err)
	}
	config.MaxGrowth = memory / 4 // under half of the lowest limit in the class
	config.MaxIdle = s.options.IdleTimeout
	return pool.New(config), nil
}

// binary returns the program that workers are started from.
func (s *Sandbox) binary() (string, error) {
	if s.options.Worker != "" {
		return s.options.Worker, nil
	}
	return pool.Self()
}
