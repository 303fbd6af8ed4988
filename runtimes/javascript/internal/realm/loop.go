package realm

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes"
)

// loop is the state of the event loop, whose phases are Node's: timers,
// finished work, immediates. After each callback come the nextTick queue, then
// promise jobs, until both are empty.
type loop struct {
	enter      goja.Callable
	task       func()
	ticks      []func()
	immediates []*Timer
	timers     timerQueue
	working    int // calls of Go that have not finished
	finished   chan func()
	rejected   []*goja.Promise // and not handled so far

	ended   bool
	output  string
	failure error
}

// enterProgram puts a JavaScript frame under each callback. goja runs promise
// jobs as soon as its stack is empty, and the nextTick queue must come first.
var enterProgram = sync.OnceValue(func() *goja.Program {
	return goja.MustCompile("node:internal/loop", "(task) => () => { task() }", true)
})

func (r *Realm) prepareLoop() {
	bind, err := r.VM.RunProgram(enterProgram())
	Rethrow(err)
	bottom := r.VM.ToValue(func(goja.FunctionCall) goja.Value {
		r.task()
		for len(r.ticks) > 0 && !r.ended {
			tick := r.ticks[0]
			r.ticks = r.ticks[1:]
			tick()
		}
		r.machine.RunJobs() // here, so that they too are watched
		return goja.Undefined()
	})
	r.watchStack(bottom.(*goja.Object))
	r.enter, _ = goja.AssertFunction(r.Invoke(bind, goja.Undefined(), bottom))
}

// Run serves a call: it calls start, and turns the event loop until [Realm.Succeed]
// or [Realm.Fail] is called, something is thrown and not caught, or ctx ends.
func (r *Realm) Run(ctx context.Context, call *runtimes.Call, host runtimes.Host, start func()) (string, error) {
	defer context.AfterFunc(ctx, func() { r.VM.Interrupt(ctx.Err()) })()
	var cancel context.CancelFunc
	r.ctx, cancel = context.WithCancel(ctx)
	defer cancel()
	r.Call, r.Host = call, host

	r.library.coroutine.run(func() {
		defer Recover(&r.failure)
		r.turn(start)
		for first := true; !r.ended; first = false {
			r.runTimers(first)
			r.poll()
			r.runImmediates()
		}
	})
	if r.failure != nil && ctx.Err() != nil {
		return "", r.interrupted(ctx.Err())
	}
	return r.output, r.failure
}

// Succeed ends the call with its output, unless it has ended.
func (r *Realm) Succeed(output string) { r.end(output, nil) }

// Fail ends the call as if thrown had not been caught, unless it has ended.
func (r *Realm) Fail(thrown goja.Value) {
	if !r.ended {
		r.end("", r.uncaught(thrown))
	}
}

func (r *Realm) end(output string, failure error) {
	if !r.ended {
		r.ended, r.output, r.failure = true, output, failure
	}
	if r.failure != nil {
		r.VM.Interrupt(r.failure) // promise jobs that are still queued must not run
	}
}

// turn runs one callback, and all the ticks and promise jobs that follow from it.
func (r *Realm) turn(task func()) {
	for ; !r.ended; task = func() {} {
		r.guarded(task)
		if len(r.ticks) == 0 {
			break
		}
	}
	if !r.ended && len(r.rejected) > 0 {
		r.guarded(func() { r.Fail(r.rejected[0].Result()) })
	}
}

func (r *Realm) guarded(task func()) {
	r.task = func() {
		if thrown := r.VM.Try(task); thrown != nil {
			r.Fail(thrown.Value())
		}
	}
	_, err := r.enter(goja.Undefined())
	if err == nil || r.ended {
		return
	}
	if overflow, ok := errors.AsType[*goja.StackOverflowError](err); ok {
		r.overflow(overflow.Stack())
	} else if interrupt, ok := errors.AsType[*goja.InterruptedError](err); ok {
		r.stoppedAt = interrupt.Stack()
		r.end("", err)
	} else if thrown, ok := errors.AsType[*goja.Exception](err); ok {
		r.guarded(func() { r.Fail(thrown.Value()) })
	} else {
		r.end("", runtimes.AsError(err))
	}
}

func (r *Realm) trackRejection(promise *goja.Promise, operation goja.PromiseRejectionOperation) {
	if operation == goja.PromiseRejectionReject {
		r.rejected = append(r.rejected, promise)
	} else if i := slices.Index(r.rejected, promise); i == 0 {
		r.rejected = r.rejected[1:]
	} else if i > 0 {
		r.rejected = slices.Delete(r.rejected, i, i+1)
	}
}

// NextTick runs f when the current callback is done, ahead of promise jobs.
func (r *Realm) NextTick(f func()) { r.ticks = append(r.ticks, f) }

// Go runs work on another goroutine and keeps the event loop alive meanwhile.
// The function that work returns is then run on the loop, unless the call has
// ended. cancel ends work's context.
func (r *Realm) Go(work func(ctx context.Context) (finish func())) (cancel func()) {
	if r.finished == nil {
		r.finished = make(chan func(), 64)
	}
	r.working++
	origin := r.VM.CaptureCallStack(stackDepth, nil)
	ctx, cancel := context.WithCancel(r.ctx)
	go func() {
		defer cancel()
		finish := work(ctx)
		select {
		case r.finished <- func() {
			r.origin = origin
			if finish != nil {
				finish()
			}
		}:
		case <-r.ctx.Done():
		}
	}()
	return cancel
}

// poll runs work that has finished. With nothing else to do, it waits for some,
// or for the next timer.
func (r *Realm) poll() {
	if r.ended {
		return
	}
	if len(r.immediates) > 0 || r.timers.overdue() {
		for range len(r.finished) {
			r.finish(<-r.finished)
		}
		return
	}
	if r.working == 0 && r.timers.held == 0 {
		r.end("", runtimes.Errorf(runtimes.KindException, "Error: the result can never settle: it waits for a promise that nothing is left to resolve").
			WithHint("call resolve or reject on every path"))
		return
	}
	r.wait(r.finished)
}

// wait returns when the next timer is due, or after it has run one of finished.
func (r *Realm) wait(finished <-chan func()) {
	alarm, due := r.timers.alarm()
	select {
	case finish := <-finished:
		r.finish(finish)
	case <-alarm:
		r.timers.now = due
	case <-r.ctx.Done():
		r.end("", r.ctx.Err())
	}
}

func (r *Realm) finish(f func()) {
	r.working--
	r.turn(f)
	r.origin = nil
}
