package realm

import (
	"container/heap"
	"time"
)

// maxDrift is how far the time by which timers are ordered may fall behind the clock.
const maxDrift = 25 * time.Millisecond

// A Timer is a callback that waits for its time, or for the phase of immediates.
type Timer struct {
	run      func()
	rank     time.Time // its place in the order
	due      time.Time
	sequence int
	index    int // in the queue, or -1
	waiting  bool
	held     bool // it keeps the loop alive
}

// timerQueue orders timers as a machine that took no time to run code would,
// give or take maxDrift. Otherwise a pause between setting a timer of 2 ms and
// one of 1 ms would swap them, which in V8 is rare and here would not be.
type timerQueue struct {
	heap     []*Timer
	now      time.Time // the clock as last read
	ideal    time.Time
	sequence int
	held     int
}

// After runs f on the loop once delay has passed.
func (r *Realm) After(delay time.Duration, f func()) *Timer {
	q := &r.timers
	now := r.readClock()
	if len(q.heap) == 0 || now.Sub(q.ideal) > maxDrift {
		q.ideal = now
	}
	q.sequence++
	t := &Timer{run: f, rank: q.ideal.Add(delay), due: now.Add(delay), sequence: q.sequence, waiting: true}
	heap.Push(q, t)
	r.Hold(t, true)
	return t
}

// Immediately runs f on the loop after the work that has finished by then.
func (r *Realm) Immediately(f func()) *Timer {
	t := &Timer{run: f, index: -1, waiting: true}
	r.immediates = append(r.immediates, t)
	return t
}

// Hold says whether a timer that is waiting keeps the loop alive.
func (r *Realm) Hold(t *Timer, held bool) {
	if !t.waiting || t.held == held {
		return
	}
	if t.held = held; held {
		r.timers.held++
	} else {
		r.timers.held--
	}
}

// Cancel stops a timer, if it has not run.
func (r *Realm) Cancel(t *Timer) {
	r.Hold(t, false)
	t.waiting = false
	if t.index >= 0 {
		heap.Remove(&r.timers, t.index)
	}
}

func (r *Realm) readClock() time.Time {
	if now := r.Host.Now(); now.After(r.timers.now) {
		r.timers.now = now
	}
	return r.timers.now
}

func (r *Realm) runTimers(first bool) {
	q := &r.timers
	if len(q.heap) == 0 {
		return
	}
	now, newest := r.readClock(), q.sequence
	// Node takes over a millisecond to reach its loop, so there a script's
	// setTimeout(f, 0) comes before its setImmediate(g).
	shortest := q.ideal.Add(time.Millisecond)
	for !r.ended && len(q.heap) > 0 && q.heap[0].sequence <= newest {
		t := q.heap[0]
		if t.due.After(now) {
			if !first || t.rank.After(shortest) {
				return
			}
			r.wait(nil)
		}
		if t.rank.After(q.ideal) {
			q.ideal = t.rank
		}
		r.Cancel(t)
		r.turn(t.run)
	}
}

func (r *Realm) runImmediates() {
	batch := r.immediates
	r.immediates = nil
	for _, t := range batch {
		if t.waiting {
			r.Cancel(t)
			r.turn(t.run)
		}
	}
}

func (q *timerQueue) overdue() bool { return len(q.heap) > 0 && !q.heap[0].due.After(q.now) }

// alarm returns a channel that fires when the first timer is due, or else nil.
func (q *timerQueue) alarm() (<-chan time.Time, time.Time) {
	if len(q.heap) == 0 {
		return nil, q.now
	}
	due := q.heap[0].due
	return time.After(due.Sub(q.now)), due
}

func (q *timerQueue) Len() int { return len(q.heap) }

func (q *timerQueue) Less(i, j int) bool {
	a, b := q.heap[i], q.heap[j]
	return a.rank.Before(b.rank) || a.rank.Equal(b.rank) && a.sequence < b.sequence
}

func (q *timerQueue) Swap(i, j int) {
	q.heap[i], q.heap[j] = q.heap[j], q.heap[i]
	q.heap[i].index, q.heap[j].index = i, j
}

func (q *timerQueue) Push(x any) {
	t := x.(*Timer)
	t.index = len(q.heap)
	q.heap = append(q.heap, t)
}

func (q *timerQueue) Pop() any {
	last := len(q.heap) - 1
	t := q.heap[last]
	q.heap[last], q.heap, t.index = nil, q.heap[:last], -1
	return t
}
