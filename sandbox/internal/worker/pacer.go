package worker

import (
	"runtime"
	"runtime/debug"
	"time"
)

const (
	// gcPercent trades memory for time while a call is far from its limit.
	gcPercent = 200
	// ballastSize makes the heap seem larger than it is. It is never touched, so it
	// takes no memory, and the collector does not run for every few small calls.
	ballastSize = 12 << 20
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
}

func newPacer() *pacer {
	runtime.MemProfileRate = 0
	debug.SetMaxStack(maxStack)
	// The ballast would start a collection at once, and many workers serve one
	// small call. So that waits for the first one that the heap itself asks for.
	debug.SetGCPercent(100 * (ballastSize + 12<<20) / (4 << 20)) // Go's first goal is 4 MiB for each 100
	p := &pacer{ballast: make([]byte, ballastSize), rest: time.AfterFunc(restDelay, debug.FreeOSMemory)}
	p.rest.Stop()
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, gcPercent)
	return p
}

func (p *pacer) begin(limit int64) {
	p.rest.Stop()
	if limit != p.limit {
		p.limit = limit
		debug.SetMemoryLimit(limit - limit/8 + ballastSize)
	}
}

func (p *pacer) end() { p.rest.Reset(restDelay) }
