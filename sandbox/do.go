package sandbox

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/broker"
	"github.com/sluice-run/sluice/sandbox/internal/tape"
)

// Do carries out one request as if a lambda had made it in dir under the policy,
// and returns with the reply the rights that it used. It is for a step that fetches
// or writes on a workflow's behalf. The error is an [*Error], or ctx's once that has ended.
func Do(ctx context.Context, policy policies.Policy, dir string, request runtimes.Request) (runtimes.Reply, policies.Policy, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return runtimes.Reply{}, policies.Policy{}, runtimes.AsError(fmt.Errorf("finding the working directory: %w", err))
	}
	b := broker.New(broker.Config{Policy: policy, Dir: dir, ScriptDir: dir})
	defer b.Close()
	reply, failure := b.Do(ctx, request)
	record := Record{call: Call{Policy: policy, Dir: dir}, hosts: b.Hosts()}
	record.tape.Effects = []tape.Effect{{Request: request, Reply: reply, Error: failure}}
	switch {
	case failure == nil:
	case ctx.Err() != nil:
		err = ctx.Err()
	default:
		err = failure
	}
	return reply, record.Rights(), err
}
