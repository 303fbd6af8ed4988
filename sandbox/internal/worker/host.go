package worker

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

// host is the runtimes.Host of one call. Once the call has ended it sends
// nothing more, so that a straggler cannot act with the next call's rights.
type host struct {
	runtimes.Base
	channel *channel
	seed    [32]byte

	mu      sync.Mutex
	ended   bool
	logRoom int64
	used    runtimes.Use
	clock   clock
	random  *rand.ChaCha8
}

func newHost(channel *channel, call *wire.Call) *host {
	h := &host{channel: channel, logRoom: call.MaxLogs, clock: clock{script: call.Clock}}
	copy(h.seed[:], call.Seed)
	return h
}

func (h *host) Do(ctx context.Context, request runtimes.Request) (runtimes.Reply, error) {
	var q question
	err := context.Canceled
	h.whileRunning(func() { q, err = h.channel.ask(request) })
	if err != nil {
		return runtimes.Reply{}, err
	}
	reply, err := q.wait(ctx)
	if err != nil && ctx.Err() != nil {
		h.whileRunning(func() { _ = h.channel.conn.Send(wire.KindCancel, q.id) })
	}
	return reply, err
}

func (h *host) Log(level runtimes.Level, text string) {
	h.whileRunning(func() {
		if h.logRoom < 0 {
			return
		}
		text = text[:min(int64(len(text)), h.logRoom+1)]
		h.logRoom -= int64(len(text)) + wire.LogOverhead
		_ = h.channel.conn.Send(wire.KindLog, 0, wire.Bytes(string(level)), wire.Bytes(text)) // a broken channel fails the result too
	})
}

func (h *host) whileRunning(do func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.ended {
		do()
	}
}

func (h *host) Now() time.Time {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.used |= runtimes.UsedClock
	if len(h.clock.steps) == wire.MaxReadings {
		h.used |= runtimes.UsedUnrecorded
	}
	return time.UnixMicro(h.clock.read())
}

func (h *host) Random(p []byte) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.used |= runtimes.UsedRandom
	if h.random == nil {
		h.random = rand.NewChaCha8(h.seed)
	}
	_, _ = h.random.Read(p) // it cannot fail
}

func (h *host) Note(use runtimes.Use) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.used |= use
}

func (h *host) finish() wire.Done {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.ended = true
	return wire.Done{Used: h.used, Clock: h.clock.steps}
}
