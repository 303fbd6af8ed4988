package sandbox

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/broker"
)

// Do carries out one request as if a lambda had made it in dir under the policy.
// It is for a step that fetches or writes on a workflow's behalf. The error is
// an [*Error], or ctx's once that has ended.
func Do(ctx context.Context, policy policies.Policy, dir string, request runtimes.Request) (runtimes.Reply, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return runtimes.Reply{}, runtimes.AsError(fmt.Errorf("finding the working directory: %w", err))
	}
	b := broker.New(broker.Config{Policy: policy, Dir: dir, ScriptDir: dir})
	defer b.Close()
	reply, failure := b.Do(ctx, request)
	switch {
	case failure == nil:
		return reply, nil
	case ctx.Err() != nil:
		return reply, ctx.Err()
	}
	return reply, failure
}
