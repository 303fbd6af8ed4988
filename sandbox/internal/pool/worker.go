// Package pool keeps worker processes warm, and lends each to one call at a time.
package pool

import (
	"context"

	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

// A Source lends workers of one sort.
type Source interface {
	// Acquire returns a worker that is confined and waits for a call.
	Acquire(ctx context.Context) (Worker, error)
	// Close ends every process of the source, and waits until they are gone.
	Close()
}

// A Worker is a process on loan for one call.
type Worker interface {
	// Conn is the channel to the process. Its reads and writes fail once the process is dead.
	Conn() *wire.Conn
	// Growth returns how many bytes its resident size has grown by since it was ready.
	Growth() int64
	// Kill ends the process. It may be called at any time before Release, from any goroutine.
	Kill()
	// Exit waits for a process whose Conn has failed, and says how it ended.
	Exit() Exit
	// Release ends the loan. A worker that is not fit for another call is killed.
	Release(fit bool)
}

// Exit describes the death of a worker.
type Exit struct {
	// Status is a phrase such as "signal: killed" or "exit status 2".
	Status string
	// Stderr is the start of what the process wrote there.
	Stderr string
	// Cause is set in their place if the source itself ended the worker, for a limit.
	Cause error
}
