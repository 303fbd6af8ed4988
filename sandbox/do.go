package sandbox

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/tape"
)

// Do carries out one request as if a lambda had made it in dir under the policy,
// and returns with the reply the rights that it used. It is for a step that fetches
// or writes on a workflow's behalf. The error is an [*Error], or ctx's once that has ended.
func (s *Sandbox) Do(ctx context.Context, policy policies.Policy, dir string, request runtimes.Request) (reply runtimes.Reply, used policies.Policy, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return reply, used, AsError(fmt.Errorf("finding the working directory: %w", err))
	}
	b := s.newBroker(policy, dir, dir)
	defer b.Close()
	effect := tape.Effect{Request: request}
	if !await(ctx.Done(), func() { effect.Reply, effect.Error = b.Do(ctx, request) }) {
		return reply, used, ctx.Err()
	}
	record := Record{call: Call{Policy: policy, Dir: dir}, hosts: b.Hosts(), tape: tape.Tape{Effects: []tape.Effect{effect}}}
	switch {
	case effect.Error == nil:
	case ctx.Err() != nil:
		err = ctx.Err()
	default:
		err = effect.Error
	}
	return effect.Reply, record.Rights(), err
}
