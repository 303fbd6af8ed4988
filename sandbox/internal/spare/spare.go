// Package spare holds the worker that package early starts, until a pool takes
// it. It imports next to nothing, so that it is initialised first.
package spare

import "sync/atomic"

// Binary is the program of the worker.
const Binary = "/proc/self/exe"

// The first arguments by which a binary knows that it was started to serve another.
const (
	WorkerName   = "sluice-worker"
	LauncherName = "sluice-python"
)

// Args returns the command line of a worker for the default memory limit.
func Args() []string { return []string{WorkerName, "536870912"} }

// A Worker is a process that was just started, with the host's ends of its pipes.
type Worker struct {
	PID             int
	In, Out, Stderr int
}

// waiting is the one thing that must pass from before main to a pool.
var waiting atomic.Pointer[Worker]

// Take returns the worker to the first who asks, and otherwise nil.
func Take() *Worker { return waiting.Swap(nil) }
