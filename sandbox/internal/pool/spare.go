package pool

import (
	"io"
	"os"
	"slices"

	"github.com/sluice-run/sluice/sandbox/internal/spare"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

// takeSpare returns the worker that was started before main, if it is of this pool's sort.
func takeSpare(p *Pool) *warm {
	if p.config.Binary != spare.Binary || !slices.Equal(p.config.Args, spare.Args()) {
		return nil
	}
	w := adopt(spare.Take())
	if w != nil {
		w.pool = p
	}
	return w
}

// DismissSpare ends that worker, if no pool has taken it.
func DismissSpare() {
	if w := adopt(spare.Take()); w != nil {
		w.close()
		<-w.Done()
	}
}

func adopt(started *spare.Worker) *warm {
	if started == nil {
		return nil
	}
	process, _ := os.FindProcess(started.PID) // it cannot fail on Linux
	p := &Process{process: process, done: make(chan struct{})}
	go func() {
		stderr := os.NewFile(uintptr(started.Stderr), "a worker's standard error")
		defer stderr.Close()
		_, _ = io.Copy(&p.stderr, stderr)
		p.state, _ = process.Wait()
		close(p.done)
	}()
	in, out := os.NewFile(uintptr(started.In), "from a worker"), os.NewFile(uintptr(started.Out), "to a worker")
	return &warm{Process: p, in: in, out: out, conn: wire.NewConn(eager(in), out)}
}
