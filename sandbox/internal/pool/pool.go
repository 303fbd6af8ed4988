package pool

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"time"
)

// ErrClosed is the answer of a source that was closed.
var ErrClosed = errors.New("the sandbox is closed")

// ErrSlowStart is the cause of a worker that was not ready in time.
var ErrSlowStart = errors.New("it was not ready in time")

// ErrKilled is the cause of a worker that something else killed before it was ready.
var ErrKilled = errors.New("it was killed")

// maxWide is how many workers get wide pipes. A user has an allowance for them,
// past which the kernel gives all of that user's new pipes a single page.
const maxWide = 2

// Config describes the workers of a Pool.
type Config struct {
	// Binary is the program to start, and Args its whole command line.
	Binary string
	Args   []string
	// Module is sent to each new worker of a pool for Wasm, and is nil for any other.
	Module *string
	// StartTimeout, if set, is how long a worker may take to be ready.
	StartTimeout time.Duration
	// MaxGrowth is how much larger than new a worker may be and still be kept.
	MaxGrowth int64
	// MaxIdle is how long an unused worker is kept.
	MaxIdle time.Duration
}

// A Pool is a Source of Go workers. It grows while calls wait, and each waiting
// call takes the first worker that is free, be it new or handed back.
type Pool struct {
	config  Config
	running sync.WaitGroup // every process, from before its start until it is reaped

	mu       sync.Mutex
	live     map[*warm]struct{}
	idle     []*warm // the longest unused first
	waiting  []chan offer
	starting int
	sweeper  *time.Timer
	closed   bool
}

type offer struct {
	worker *warm
	err    error
}

// New returns a pool with no workers yet.
func New(config Config) *Pool {
	return &Pool{config: config, live: map[*warm]struct{}{}}
}

// Acquire implements Source.
func (p *Pool) Acquire(ctx context.Context) (Worker, error) {
	p.mu.Lock()
	if p.closed {
		p.mu.Unlock()
		return nil, ErrClosed
	}
	if last := len(p.idle) - 1; last >= 0 {
		w := p.idle[last]
		p.idle = p.idle[:last]
		p.mu.Unlock()
		return w, nil
	}
	turn := make(chan offer, 1)
	p.waiting = append(p.waiting, turn)
	p.grow(len(p.waiting))
	p.mu.Unlock()

	select {
	case got := <-turn:
		if got.err != nil {
			return nil, got.err
		}
		return got.worker, nil
	case <-ctx.Done():
		p.leave(turn)
		return nil, ctx.Err()
	}
}

// leave takes a call out of the queue, and passes on a worker that came too late for it.
func (p *Pool) leave(turn chan offer) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.Index(p.waiting, turn); i >= 0 {
		p.waiting = slices.Delete(p.waiting, i, i+1)
	} else if got := <-turn; got.err == nil {
		p.hand(got)
	}
}

// grow has up to wanted workers starting, but no more than there are cores to start them on.
func (p *Pool) grow(wanted int) {
	for ; !p.closed && p.starting < min(wanted, runtime.GOMAXPROCS(0)); p.starting++ {
		p.running.Go(p.keep)
	}
}

// keep sees one worker through its life.
func (p *Pool) keep() {
	w, err := start(p)
	if err == nil {
		defer func() {
			<-w.Done()
			p.remove(w)
		}()
		if err = p.adopt(w); err == nil {
			err = w.awaitReady()
		}
		if err != nil {
			w.close()
		}
	}
	p.mu.Lock()
	p.starting--
	p.hand(offer{w, err})
	p.grow(len(p.waiting))
	p.mu.Unlock()
}

// adopt lets Close find a worker that is still starting.
func (p *Pool) adopt(w *warm) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return ErrClosed
	}
	p.live[w] = struct{}{}
	if len(p.live) <= maxWide {
		widen(w.in)
		widen(w.out)
	}
	return nil
}

// hand gives a worker, or the failure to start one, to the call that has waited longest.
func (p *Pool) hand(o offer) {
	switch {
	case len(p.waiting) > 0:
		p.waiting[0] <- o
		p.waiting = p.waiting[1:]
	case o.err != nil:
	case p.closed:
		o.worker.close()
	default:
		o.worker.idleSince = time.Now()
		p.idle = append(p.idle, o.worker)
		if p.sweeper == nil {
			p.sweeper = time.AfterFunc(p.config.MaxIdle, p.sweep)
		}
	}
}

// release takes a worker back, or replaces one that is unfit.
func (p *Pool) release(w *warm, fit bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, alive := p.live[w]; alive && fit {
		p.hand(offer{worker: w})
		return
	}
	w.close()
	if len(p.idle) == 0 {
		p.grow(max(1, len(p.waiting)))
	}
}

// remove strikes a dead worker from the books.
func (p *Pool) remove(w *warm) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.live, w)
	if i := slices.Index(p.idle, w); i >= 0 {
		p.idle = slices.Delete(p.idle, i, i+1)
		w.close()
	}
}

// sweep retires the workers that have gone unused for too long.
func (p *Pool) sweep() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sweeper = nil
	for ; len(p.idle) > 0; p.idle = p.idle[1:] {
		w := p.idle[0]
		if left := p.config.MaxIdle - time.Since(w.idleSince); left > 0 {
			p.sweeper = time.AfterFunc(left, p.sweep)
			return
		}
		w.close()
	}
}

// Close implements Source. Calls that hold a worker see it die.
func (p *Pool) Close() {
	p.mu.Lock()
	p.closed = true
	for w := range p.live {
		w.Kill()
	}
	for _, turn := range p.waiting {
		turn <- offer{err: ErrClosed}
	}
	p.waiting = nil
	if p.sweeper != nil {
		p.sweeper.Stop()
	}
	p.mu.Unlock()
	p.running.Wait()
}
