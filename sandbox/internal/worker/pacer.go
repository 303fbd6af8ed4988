package worker

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

const (
	// gcPercent trades memory for time while a call is far from its limit.
	gcPercent = 200
	// After shortRun short calls in a row, shortPercent keeps the heap small, and so in the cache.
	shortRun, shortPercent = 32, 75
	// ballastSize makes the heap seem larger than it is. It is never touched, so it
	// takes no memory, and the collector does not run for every few small calls.
	ballastSize = 12 << 20
	// A call shorter than longCall has not made muchGarbage.
	longCall    = 5 * time.Millisecond
	muchGarbage = 10 << 20
	// restDelay is how long a worker is unused before it gives memory back.
	restDelay = time.Second
	// maxStack ends runaway recursion in a parser before it fills the memory.
	maxStack = 256 << 20
)

// A pacer sets the collector by the call's memory limit, so that garbage is not
// held against the guest, and frees memory when the worker rests.
type pacer struct {
	limit   int64
	ballast []byte
	rest    *time.Timer
	began   time.Time
	short   atomic.Int64 // how many calls in a row were short
}

func newPacer() *pacer {
	runtime.MemProfileRate = 0
	debug.SetMaxStack(maxStack)
	// The ballast would start a collection at once, and many workers serve one
	// small call. So that waits for the first one that the heap itself asks for.
	debug.SetGCPercent(100 * (ballastSize + 12<<20) / (4 << 20)) // Go's first goal is 4 MiB for each 100
	p := &pacer{ballast: make([]byte, ballastSize), rest: time.AfterFunc(restDelay, debug.FreeOSMemory)}
	p.rest.Stop()
	runtime.AddCleanup(new([32]byte), (*pacer).setPercent, p)
	return p
}

func (p *pacer) setPercent() {
	if p.short.Load() >= shortRun {
		debug.SetGCPercent(shortPercent)
	} else {
		debug.SetGCPercent(gcPercent)
	}
}

func (p *pacer) begin(limit int64) {
	p.rest.Stop()
	p.began = time.Now()
	if limit != p.limit {
		p.limit = limit
		debug.SetMemoryLimit(limit - limit/8 + ballastSize)
	}
}

// end collects at once after a call that left much garbage. With its VM gone
// there is little to mark, and the next call finds memory that is warm. Left to
// itself, the collector would run in the middle of that call and mark all its data.
func (p *pacer) end() {
	p.rest.Reset(restDelay)
	if time.Since(p.began) < longCall {
		if p.short.Add(1) == shortRun {
			p.setPercent()
		}
		return
	}
	if p.short.Swap(0) >= shortRun {
		p.setPercent()
	}
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	used, live := int64(heap[0].Value.Uint64()), max(int64(heap[1].Value.Uint64()), ballastSize)
	if used-live > max(muchGarbage, live-ballastSize) {
		go runtime.GC()
	}
}
