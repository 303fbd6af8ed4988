package realm

import (
	"iter"
	"runtime"
)

// A coroutine runs one function at a time, which can be ended from any depth.
// It serves many calls, since growing a new stack costs a third of a small one.
//
// goja would pass an overflow up by panicking anew in each native frame, such as
// that of map or of a getter, and Go walks all the earlier panics each time. That
// takes seconds for a full stack, where runtime.Goexit takes milliseconds.
type coroutine struct {
	work  func()
	next  func() (escaped, ok bool)
	yield func(escaped bool) bool
	stop  func()
}

// run returns when work has returned or escaped.
func (c *coroutine) run(work func()) {
	if c.next == nil {
		c.next, c.stop = iter.Pull(func(yield func(bool) bool) {
			c.yield = yield
			for more := true; more; more = yield(false) {
				c.work()
			}
		})
	}
	c.work = work
	escaped, _ := c.next()
	if c.work = nil; escaped {
		go c.stop() // the exit also ends the goroutine that resumes the coroutine
		*c = coroutine{}
	}
}

// escape ends the work that calls it.
func (c *coroutine) escape() {
	c.yield(true)
	runtime.Goexit()
}

func (c *coroutine) close() {
	if c.stop != nil {
		c.stop()
	}
}
