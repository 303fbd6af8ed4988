package sandbox

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/broker"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
	"github.com/sluice-run/sluice/sandbox/userfile"
)

// A Call is one run of a lambda.
type Call struct {
	Script Script
	Input  Input
	// Policy is what the lambda may reach. The zero policy grants nothing.
	Policy policies.Policy
	// Dir is the lambda's working directory. Empty means the host's.
	Dir string
	// OnLog, if set, gets each log entry as it is made, one at a time. If it blocks,
	// so does the lambda; Run gives up on it a second after the call's time is over.
	// If it panics, the call fails.
	OnLog func(Log)

	// Record asks for [Result.Record].
	Record bool
	// Replay, as [Record.Call] sets it, answers the lambda from a record and not
	// from the world. A request that the record lacks fails the call, with [CodeUnrecorded].
	Replay *Record

	mended bool // the replay reads the script's imports as they are now
}

// A Result is what a call left, whether it succeeded or not.
type Result struct {
	// Output is valid UTF-8, and empty after a failure.
	Output string
	Logs   []Log
	// Warnings are for the user: refusals that the lambda saw no error for, missing walls,
	// and reasons why a replay is not exact.
	Warnings []string
	// Duration counts from when a worker took the call.
	Duration time.Duration
	// Record is set if the call asked for it, unless it was refused before it started.
	Record *Record
}

// Run runs a lambda. If that fails, the error is an [*Error], of kind
// [KindTimeout] also when ctx's deadline has passed. If ctx is cancelled, the
// lambda is stopped and the error is ctx's.
func (s *Sandbox) Run(ctx context.Context, call Call) (Result, error) {
	return s.perform(ctx, &call, false)
}

// Check parses a script in a worker, without running it. It returns the code
// that would run, where the language is compiled to other text. Of the policy,
// only the limits on time, memory and the script's size count.
func (s *Sandbox) Check(ctx context.Context, script Script, policy policies.Policy) (string, error) {
	limits := policies.Policy{Timeout: policy.Timeout, Memory: policy.Memory}.
		WithLimit(policies.LimitScript, policy.Max(policies.LimitScript)).
		WithLimit(policies.LimitOutput, int64(policy.MaxMemory())) // the code is no output of the lambda's
	result, err := s.perform(ctx, &Call{Script: script, Policy: limits}, true)
	return result.Output, err
}

func (s *Sandbox) perform(ctx context.Context, call *Call, check bool) (Result, error) {
	session, err := s.prepare(call)
	if err != nil {
		return Result{}, runtimes.AsError(err)
	}
	session.request.Check = check
	session.startTape(ctx)
	err = s.dispatch(ctx, session)
	session.result.Warnings = append(session.broker.Close(), wallWarnings()...)
	err = session.finishTape(err)
	switch {
	case err == nil:
		return session.result, nil
	case errors.Is(err, context.Canceled):
		return session.result, err
	case errors.Is(err, context.DeadlineExceeded):
		return session.result, runtimes.Errorf(KindTimeout, "Lambda execution timed out before a worker was free")
	}
	return session.result, runtimes.AsError(err)
}

// prepare holds a call to its limits and puts it in the form that a worker takes.
func (s *Sandbox) prepare(call *Call) (*session, error) {
	policy := call.Policy
	script := call.Script
	script.Language = cmp.Or(script.Language, JavaScript)
	if err := within(policy, policies.LimitScript, len(script.Source)); err != nil {
		return nil, err
	}
	if script.Language != Wasm {
		if err := userfile.CheckText(script.Name, script.Source); err != nil {
			return nil, err
		}
	}
	dir, err := filepath.Abs(call.Dir)
	if err != nil {
		return nil, fmt.Errorf("finding the working directory: %w", err)
	}
	if script.Dir, err = filepath.Abs(cmp.Or(script.Dir, dir)); err != nil {
		return nil, fmt.Errorf("finding the script's folder: %w", err)
	}
	input, err := call.Input.pack()
	if err != nil {
		return nil, err
	}
	if err := within(policy, policies.LimitInput, input.size); err != nil {
		return nil, err
	}
	if most := policy.Max(policies.LimitNesting); deeperThan(input.json, most) {
		return nil, AsError(policies.LimitNesting.Exceeded(most))
	}
	seed := make([]byte, 32)
	_, _ = rand.Read(seed) // it cannot fail
	b := s.newBroker(policy, dir, script.Dir)
	return &session{
		call:   call,
		texts:  input.texts,
		broker: b,
		world:  b,
		request: wire.Call{
			Call: runtimes.Call{
				Script: script, Input: input.json, Texts: input.texts[:input.eager],
				Dir: dir, Zone: localZone(), Funcs: s.funcNames,
				Limits: runtimes.Limits{
					Memory:       int64(policy.MaxMemory()),
					Output:       policy.Max(policies.LimitOutput),
					OpenFiles:    policy.Max(policies.LimitOpenFiles),
					Decompressed: policy.Max(policies.LimitDecompressed),
					Nesting:      policy.Max(policies.LimitNesting),
				},
			},
			MaxLogs: policy.Max(policies.LimitLogs),
			Seed:    seed,
		},
	}, nil
}

func (s *Sandbox) newBroker(policy policies.Policy, dir, scriptDir string) *broker.Broker {
	return broker.New(broker.Config{
		Policy: policy, Dir: dir, ScriptDir: scriptDir, Funcs: s.options.Funcs,
		Sealed: s.options.CacheDir, Private: s.options.PrivateDir, Packs: s.packs, Lower: s.lower,
	})
}

func within(policy policies.Policy, limit policies.Limit, size int) error {
	if most := policy.Max(limit); int64(size) > most {
		return AsError(limit.Exceeded(most))
	}
	return nil
}
