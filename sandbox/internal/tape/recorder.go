package tape

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sluice-run/sluice/runtimes"
)

// What an effect, and each item of a list in it, counts for beside its texts.
const effectCost, itemCost = 1 << 10, 48

// A Recorder is a World that keeps what another one says.
type Recorder struct {
	world World
	start time.Time
	room  atomic.Int64 // it only shrinks

	mu        sync.Mutex
	tape      Tape
	variables *redactor
	open      []*Effect // those that wait for their answer
	finished  bool
}

// NewRecorder returns a recorder that keeps about so many bytes at most.
func NewRecorder(world World, seed []byte, room int64) *Recorder {
	r := &Recorder{world: world, start: time.Now()}
	r.room.Store(room)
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
	asked := *effect // once it is open, Finish may change it
	r.mu.Lock()
	r.open = append(r.open, effect)
	r.mu.Unlock()

	reply, failure := r.world.Do(ctx, request)
	answered := r.answered(ctx, asked, request.Headers, reply, failure)

	r.mu.Lock()
	defer r.mu.Unlock()
	if r.finished {
		return reply, failure
	}
	r.open = slices.DeleteFunc(r.open, func(e *Effect) bool { return e == effect })
	if request.Op == runtimes.OpEnv && !answered.Abandoned {
		r.variables.addVariable(request.Name, string(reply.Data))
	}
	r.keep(&answered)
	return reply, failure
}

// answered returns an effect with as much of its answer as is to be kept. That
// takes a while for a long one, and so must not hold up Finish.
func (r *Recorder) answered(ctx context.Context, effect Effect, headers [][2]string, reply runtimes.Reply, failure *runtimes.Error) Effect {
	effect.Got = r.tape.digestAnswer(reply, failure)
	switch {
	case ctx.Err() != nil:
		effect.Abandoned = true
	case effect.Request.Op == runtimes.OpEnv:
		effect.Reply.Found = reply.Found
	case len(reply.Modules) > 0:
		effect.Package = true
	default:
		effect.Reply, effect.Error = reply, failure
		effect.Reply.Headers = withoutCredentials(reply.Headers)
		if len(reply.Data) > 0 {
			effect.Size = len(reply.Data)
		}
		if effect.cost() <= r.room.Load() { // or keep drops it anyway
			// Its URL is left as it is: a replay has to find the effect by that.
			asked := effect.Request
			effect = r.tape.newRedactor().withCredentials(headers).redact(effect)
			effect.Request = asked
		}
	}
	return effect
}

func (r *Recorder) keep(effect *Effect) {
	if waits(effect.Request.Op) {
		effect.Ended = time.Since(r.start)
	}
	if r.room.Add(-effect.cost()) < 0 {
		r.tape.Partial = true
		return
	}
	r.tape.Effects = append(r.tape.Effects, *effect)
}

// cost is about how many bytes an effect holds. A lambda chooses every text in its request.
func (e *Effect) cost() int64 {
	request, reply := &e.Request, &e.Reply
	size := effectCost + len(request.Op) + len(request.Name) + len(request.To) + len(request.From) + len(request.Method) + len(request.Redirect) +
		len(reply.Name) + len(reply.Data) + len(reply.StatusText)
	for _, entry := range reply.Entries {
		size += itemCost + len(entry.Name)
	}
	for _, header := range reply.Headers {
		size += itemCost + len(header[0]) + len(header[1])
	}
	if e.Error != nil {
		size += len(e.Error.Message) + len(e.Error.Hint)
	}
	return int64(size)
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
