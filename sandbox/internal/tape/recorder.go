package tape

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sluice-run/sluice/runtimes"
)

// effectCost is what an effect counts for beside its data, so that small ones add up too.
const effectCost = 1 << 10

// A Recorder is a World that keeps what another one says.
type Recorder struct {
	world World
	start time.Time

	mu        sync.Mutex
	tape      Tape
	room      int64
	variables *redactor
	open      []*Effect // those that wait for their answer
	finished  bool
}

// NewRecorder returns a recorder that keeps about so many bytes at most.
func NewRecorder(world World, seed []byte, room int64) *Recorder {
	r := &Recorder{world: world, start: time.Now(), room: room}
	r.tape = Tape{Seed: seed, Start: r.start.UnixMicro()}
	r.variables = r.tape.newRedactor()
	return r
}

// Do implements World.
func (r *Recorder) Do(ctx context.Context, request runtimes.Request) (runtimes.Reply, *runtimes.Error) {
	effect := &Effect{Request: request, Sent: r.tape.digestData(request.Data), Size: len(request.Data)}
	effect.Request.Data, effect.Request.Headers = nil, nil
	if waits(request.Op) {
		effect.Began = time.Since(r.start)
	}
	r.mu.Lock()
	r.open = append(r.open, effect)
	r.mu.Unlock()

	reply, failure := r.world.Do(ctx, request)
	got := r.tape.digestAnswer(reply, failure)

	r.mu.Lock()
	defer r.mu.Unlock()
	if r.finished {
		return reply, failure
	}
	r.open = slices.DeleteFunc(r.open, func(e *Effect) bool { return e == effect })
	effect.Got = got
	switch {
	case ctx.Err() != nil:
		effect.Abandoned = true
	case request.Op == runtimes.OpEnv:
		r.variables.addVariable(request.Name, string(reply.Data))
		effect.Reply.Found = reply.Found
	case len(reply.Modules) > 0:
		effect.Package = true
	default:
		effect.Reply, effect.Error = reply, failure
		effect.Reply.Headers = withoutCredentials(reply.Headers)
		if len(reply.Data) > 0 {
			effect.Size = len(reply.Data)
		}
		// Its URL is left as it is: a replay has to find the effect by that.
		asked := effect.Request
		*effect = r.tape.newRedactor().withCredentials(request.Headers).redact(*effect)
		effect.Request = asked
	}
	r.keep(effect)
	return reply, failure
}

func (r *Recorder) keep(effect *Effect) {
	if waits(effect.Request.Op) {
		effect.Ended = time.Since(r.start)
	}
	size := effectCost + len(effect.Request.Name) + len(effect.Reply.Data) + 64*len(effect.Reply.Entries)
	if r.room -= int64(size); r.room < 0 {
		r.tape.Partial = true
		return
	}
	r.tape.Effects = append(r.tape.Effects, *effect)
}

// Finish ends the recording, and returns the tape for the caller to add the worker's report to.
func (r *Recorder) Finish() Tape {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.finished = true
	for _, effect := range r.open {
		effect.Abandoned = true
		r.keep(effect)
	}
	// Only now, since a value may have passed through a file before it was read as a variable.
	for i, effect := range r.tape.Effects {
		r.tape.Effects[i] = r.variables.redact(effect)
	}
	return r.tape
}
