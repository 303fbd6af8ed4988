package sandbox

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/pool"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

const (
	// A worker is looked at often while it grows, and seldom while it does not.
	minInterval = 5 * time.Millisecond
	maxInterval = 40 * time.Millisecond
	// grace is how long past the deadline a worker has to stop the guest itself.
	grace = 100 * time.Millisecond
)

// A watch holds a worker to its time and memory from outside, and kills it if it must.
type watch struct {
	worker   pool.Worker
	policy   policies.Policy
	timeout  time.Duration
	deadline time.Time
	unhook   func() bool
	killed   chan struct{} // closed with the verdict

	mu       sync.Mutex
	timer    *time.Timer
	interval time.Duration
	peak     int64
	stopped  bool
	verdict  error // why the watch killed the worker
}

func startWatch(ctx context.Context, worker pool.Worker, timeout time.Duration, policy policies.Policy) *watch {
	w := &watch{worker: worker, policy: policy, timeout: timeout, deadline: time.Now().Add(timeout + grace), interval: minInterval, killed: make(chan struct{})}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer = time.AfterFunc(w.interval, w.look)
	w.unhook = context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.Canceled) { // a deadline is in the timeout already
			w.mu.Lock()
			defer w.mu.Unlock()
			w.kill(ctx.Err())
		}
	})
	return w
}

func (w *watch) look() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopped || w.verdict != nil {
		return
	}
	before := w.peak
	w.measure()
	if time.Now().After(w.deadline) {
		w.kill(w.timedOut())
	}
	if w.interval = min(2*w.interval, maxInterval); w.peak > before {
		w.interval = minInterval
	}
	w.timer.Reset(w.interval)
}

func (w *watch) measure() {
	if w.peak = max(w.peak, w.worker.Growth()); w.peak > int64(w.policy.MaxMemory()) {
		w.kill(w.outOfMemory())
	}
}

func (w *watch) kill(why error) {
	if !w.stopped && w.verdict == nil {
		w.verdict = why
		w.worker.Kill()
		close(w.killed)
	}
}

// stop measures once more, so that no result is taken from a worker that is
// past its limit, and returns why the worker was killed, if it was.
func (w *watch) stop() error {
	w.unhook()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer.Stop()
	w.measure()
	w.stopped = true
	return w.verdict
}

func (w *watch) timedOut() *Error {
	if w.timeout < w.policy.MaxTime() {
		return runtimes.Errorf(KindTimeout, "Lambda execution timed out after %v", w.timeout.Round(time.Millisecond))
	}
	return runtimes.Errorf(KindTimeout, "Lambda execution timed out after %v", w.timeout).WithHint("raise the limit with --timeout")
}

func (w *watch) outOfMemory() *Error {
	return runtimes.Errorf(KindMemory, "Lambda ran out of memory: its limit is %v", w.policy.MaxMemory()).WithHint("raise it with --memory")
}

// reword gives a timeout or a lack of memory the same words whoever noticed it, and keeps its place.
func (w *watch) reword(failure *Error) *Error {
	var standard *Error
	switch failure.Kind {
	case KindTimeout:
		standard = w.timedOut()
	case KindMemory:
		standard = w.outOfMemory()
	default:
		return failure
	}
	failure.Message, failure.Hint = standard.Message, standard.Hint
	return failure
}

// explainDeath says why the channel failed, to a worker that the watch did not kill.
func (w *watch) explainDeath(cause error) error {
	if errors.Is(cause, wire.ErrTooLarge) {
		return w.outOfMemory()
	}
	if _, explained := errors.AsType[*Error](cause); explained || errors.Is(cause, errProtocol) {
		return cause
	}
	exit := w.worker.Exit()
	switch {
	case exit.Cause != nil:
		return exit.Cause
	case strings.Contains(exit.Stderr, "stack overflow"):
		return runtimes.Errorf(KindException, "RangeError: Maximum call stack size exceeded")
	case lacksMemory(exit.Stderr), w.peak > int64(w.policy.MaxMemory())*3/4:
		return w.outOfMemory()
	}
	reason, _, _ := strings.Cut(strings.TrimSpace(exit.Stderr), "\n")
	return runtimes.Errorf(KindInternal, "%s", strings.TrimSuffix("The lambda's worker died ("+exit.Status+"): "+validUTF8(reason), ": "))
}

// lacksMemory reports whether a worker's last words are those of a refused allocation.
func lacksMemory(said string) bool {
	return strings.Contains(said, "out of memory") || strings.Contains(said, "cannot allocate memory") || strings.Contains(said, "failed to allocate")
}
