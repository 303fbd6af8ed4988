package pool

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

// startTimeout catches a binary that is no worker and so never reports in.
const startTimeout = 30 * time.Second

// A warm is a Go worker. Whoever holds it, a call or the pool, closes it.
type warm struct {
	*Process
	pool      *Pool
	in, out   *os.File
	conn      *wire.Conn
	gauge     *Gauge
	grown     int64 // as measured when a call last ended
	idleSince time.Time
}

func start(p *Pool) (*warm, error) {
	if w := takeSpare(p); w != nil {
		return w, nil
	}
	workerIn, out, err := os.Pipe()
	if err != nil {
		return nil, fmt.Errorf("starting a worker: %w", err)
	}
	defer workerIn.Close()
	in, workerOut, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting a worker: %w", err), out.Close())
	}
	defer workerOut.Close()

	cmd := &exec.Cmd{Path: p.config.Binary, Args: p.config.Args, Env: []string{}}
	if runtime.GOOS == "windows" {
		cmd.Stdin, cmd.Stdout = workerIn, workerOut
	} else { // out of the way of an embedder's package that prints as it starts
		cmd.ExtraFiles = []*os.File{workerIn, workerOut}
	}
	process, err := Start(cmd)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting a worker: %w", err), in.Close(), out.Close())
	}
	return &warm{Process: process, pool: p, in: in, out: out, conn: wire.NewConn(eager(in), out)}, nil
}

// Channel returns, inside a worker, the two halves of its channel to the host.
func Channel() (in io.Reader, out io.Writer) {
	if runtime.GOOS == "windows" {
		return os.Stdin, os.Stdout
	}
	return eager(os.NewFile(unblock(3), "from host")), os.NewFile(4, "to host")
}

func (w *warm) awaitReady() error {
	impatience := time.AfterFunc(cmp.Or(w.pool.config.StartTimeout, startTimeout), w.Kill)
	if module := w.pool.config.Module; module != nil {
		_ = w.conn.Send(wire.KindModule, 0, wire.Bytes(*module)) // a dead worker fails the next line too
	}
	frame, err := w.conn.Receive(wire.Bounds{})
	if !impatience.Stop() {
		return fmt.Errorf("the worker %s did not start: %w", w.pool.config.Binary, ErrSlowStart)
	}
	if err != nil || frame.Kind != wire.KindReady {
		exit := w.Exit()
		if err != nil && exit == (Exit{Status: "signal: killed"}) {
			return fmt.Errorf("the worker %s did not start: %w", w.pool.config.Binary, ErrKilled)
		}
		reason, _, _ := strings.Cut(strings.TrimSpace(exit.Stderr), "\n\n") // a crash goes on with its stacks
		return fmt.Errorf("the worker %s did not start (%s): %s", w.pool.config.Binary, exit.Status, reason)
	}
	w.gauge, err = NewGauge(w.PID())
	return err
}

func (w *warm) Conn() *wire.Conn { return w.conn }

func (w *warm) Growth() int64 {
	w.grown = w.gauge.Growth()
	return w.grown
}

// Release retires a worker that has grown: Go keeps its mappings, which would
// leave the next call less room under the rlimit than it is due.
func (w *warm) Release(fit bool) {
	w.pool.release(w, fit && w.grown <= w.pool.config.MaxGrowth)
}

func (w *warm) close() {
	w.Kill()
	_, _ = w.in.Close(), w.out.Close()
	if w.gauge != nil {
		w.gauge.Close()
	}
}
