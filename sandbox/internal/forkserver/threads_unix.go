//go:build unix

package forkserver

import (
	"bytes"
	"fmt"
	"os"
	"syscall"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/cpython"
)

// fatalThreads is for a script that starts threads behind the runner's back. It
// leaves room for a package's native ones, and for those that are ending.
const fatalThreads = 4 * cpython.MaxThreads

// Growth also holds the child to its threads. No rlimit can: RLIMIT_NPROC counts
// all of a user's processes, and none of root's.
func (c *child) Growth() int64 {
	if c.measured { // most calls are measured once, as they end
		c.checkThreads()
	}
	c.measured = true
	return c.Gauge.Growth()
}

func (c *child) checkThreads() {
	var folder syscall.Stat_t
	if syscall.Stat(fmt.Sprintf("/proc/%d/task", c.pid), &folder) != nil {
		return // it is dead, or this is not Linux
	}
	switch threads := folder.Nlink - 2; {
	case threads > fatalThreads:
		c.crowded.Store(true)
		c.Kill()
	case threads > 1:
		// Once its first thread has ended, a process shows no memory, whatever the others take.
		if statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", c.pid)); bytes.HasPrefix(statm, []byte("0 ")) {
			c.Kill()
		}
	}
}

func tooManyThreads() error {
	return runtimes.Errorf(runtimes.KindLimit, "Limit exceeded: the number of threads may be at most %d", cpython.MaxThreads)
}
