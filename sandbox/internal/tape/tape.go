// Package tape records what a call asked of the world and what it was told, and
// plays that back: to repeat the call, or to see whether the world still agrees.
//
// A tape holds no value of a variable, no header of a request and no cookie.
// Where a reply repeats one of them, a marker stands in its place.
package tape

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"time"

	"github.com/sluice-run/sluice/runtimes"
)

// A World answers requests. The broker is the real one.
type World interface {
	Do(ctx context.Context, request runtimes.Request) (runtimes.Reply, *runtimes.Error)
}

// A Tape is all that one call took from outside, but for its script and its input.
type Tape struct {
	Seed []byte `json:"seed"`
	// Start is when the call began, in microseconds since the epoch.
	Start int64        `json:"start"`
	Clock []int64      `json:"clock,omitempty"` // as in wire.Done
	Used  runtimes.Use `json:"used,omitempty"`
	// Partial says that effects are missing, since there were too many to keep.
	Partial bool `json:"partial,omitempty"`
	// Killed says that the worker did not live to report its clock and uses.
	Killed bool `json:"killed,omitempty"`
	// Effects are in the order in which they ended.
	Effects []Effect `json:"effects,omitempty"`
}

// An Effect is one request and its answer.
type Effect struct {
	Request runtimes.Request `json:"request"` // without its data and headers
	Reply   runtimes.Reply   `json:"reply,omitzero"`
	Error   *runtimes.Error  `json:"error,omitempty"`
	// Sent is a digest of the request's data, and Got of the whole answer as it was given.
	Sent string `json:"sent,omitempty"`
	Got  string `json:"got"`
	// Size is the length of the data that was read, or else written.
	Size int `json:"size,omitempty"`
	// Package says that the reply was a package's code, which is not kept.
	Package bool `json:"package,omitempty"`

	// These are for a request that was served aside, and count from the call's start.
	Began     time.Duration `json:"began,omitempty"`
	Ended     time.Duration `json:"ended,omitempty"`
	Abandoned bool          `json:"abandoned,omitempty"` // the lambda did not wait for the answer
}

// waits reports whether an operation takes the world's time, so that several may overlap.
func waits(op runtimes.Op) bool { return op == runtimes.OpFetch || op == runtimes.OpFunc }

// Observes reports whether an operation changes nothing, and can be repeated at no cost to anyone.
func Observes(op runtimes.Op) bool {
	switch op {
	case runtimes.OpRead, runtimes.OpStat, runtimes.OpExists, runtimes.OpReadDir, runtimes.OpRealPath, runtimes.OpReadLink,
		runtimes.OpWritable, runtimes.OpEnv, runtimes.OpEnvNames, runtimes.OpResolve, runtimes.OpModule:
		return true
	default:
		return false
	}
}

// Pure reports whether the call's result follows from its script, its input and what it observed.
func (t *Tape) Pure() bool {
	return t.Used == 0 && !t.Partial && !t.Killed && !slices.ContainsFunc(t.Effects, func(e Effect) bool { return !Observes(e.Request.Op) })
}

// Changed repeats the requests that only observe, and returns those whose answers differ.
func (t *Tape) Changed(ctx context.Context, world World) (changed []Effect) {
	values := t.newRedactor()
	for _, effect := range t.Effects {
		if request := effect.Request; request.Op == runtimes.OpEnv {
			reply, _ := world.Do(ctx, request)
			values.addVariable(request.Name, string(reply.Data))
		}
	}
	for _, effect := range t.Effects {
		if !Observes(effect.Request.Op) {
			continue
		}
		if ctx.Err() != nil || t.digestAnswer(world.Do(ctx, values.restore(effect).Request)) != effect.Got {
			changed = append(changed, effect)
		}
	}
	return changed
}

// digest is keyed by the call's seed, so that equal values in two calls do not show.
func (t *Tape) digest(parts ...[]byte) string {
	hash := hmac.New(sha256.New, t.Seed)
	for _, part := range parts {
		hash.Write(part)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

func (t *Tape) digestAnswer(reply runtimes.Reply, failure *runtimes.Error) string {
	head, _ := json.Marshal([]any{reply, failure}) // plain data cannot fail
	return t.digest(head, reply.Data)
}

func (t *Tape) digestData(data []byte) string {
	if len(data) == 0 {
		return ""
	}
	return t.digest(data)
}
