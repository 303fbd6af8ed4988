package forkserver

import (
	"context"
	"fmt"
	"os"
	"sync"

	"github.com/sluice-run/sluice/sandbox/internal/cpython"
	"github.com/sluice-run/sluice/sandbox/internal/pool"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

// singles starts a whole interpreter for each call.
type singles struct {
	launcher    string
	interpreter *cpython.Interpreter
	command     cpython.Command

	ctx     context.Context // ends with close
	cancel  context.CancelFunc
	running sync.RWMutex // shared by the processes
}

func newSingles(ctx context.Context, config Config, interpreter *cpython.Interpreter) (nursery, error) {
	command, err := interpreter.Command(cpython.Settings{OpenImports: config.OpenImports})
	if err != nil {
		return nil, err
	}
	s := &singles{launcher: config.Launcher, interpreter: interpreter, command: command}
	s.ctx, s.cancel = context.WithCancel(ctx)
	return s, nil
}

func (s *singles) spawn() (worker, error) {
	w, input, err := s.start()
	if err != nil {
		return nil, err
	}
	starting, cancel := context.WithTimeout(s.ctx, startTimeout)
	defer cancel()
	defer context.AfterFunc(starting, w.Kill)()
	_, _ = w.in.Write(input) // the next read tells of a dead process
	if frame, failed := w.conn.Receive(wire.Bounds{}); failed != nil || frame.Kind != wire.KindReady {
		err = startFailure(s.interpreter, w.Exit())
	} else {
		w.Gauge, err = pool.NewGauge(w.PID())
	}
	if err != nil {
		w.Release(false)
		return nil, err
	}
	return w, nil
}

// start returns a process, and what it must read first.
func (s *singles) start() (*single, []byte, error) {
	cmd, input, err := launcher(s.launcher, s.interpreter, s.command)
	if err != nil {
		return nil, nil, err
	}
	stdin, in, err := os.Pipe()
	if err != nil {
		return nil, nil, fmt.Errorf("making a channel to Python: %w", err)
	}
	defer stdin.Close()
	out, stdout, err := os.Pipe()
	if err != nil {
		_ = in.Close()
		return nil, nil, fmt.Errorf("making a channel to Python: %w", err)
	}
	defer stdout.Close()
	cmd.Stdin, cmd.Stdout = stdin, stdout

	s.running.RLock()
	w := &single{in: in, out: out, conn: wire.NewConn(out, in)}
	if err = pool.ErrClosed; s.alive() {
		w.Process, err = pool.Start(cmd)
	}
	if err != nil {
		s.running.RUnlock()
		_, _ = in.Close(), out.Close()
		return nil, nil, fmt.Errorf("starting Python: %w", err)
	}
	go func() {
		defer s.running.RUnlock()
		defer context.AfterFunc(s.ctx, w.Kill)()
		<-w.Done()
	}()
	return w, input, nil
}

func (s *singles) alive() bool { return s.ctx.Err() == nil }

func (s *singles) close() {
	s.cancel()
	s.running.Lock()
	defer s.running.Unlock()
}

// A single is an interpreter that serves one call.
type single struct {
	*pool.Process
	*pool.Gauge
	in, out *os.File
	conn    *wire.Conn
}

func (w *single) Conn() *wire.Conn { return w.conn }

func (w *single) alive() bool {
	select {
	case <-w.Done():
		return false
	default:
		return true
	}
}

func (w *single) Release(bool) {
	w.Kill()
	_, _ = w.in.Close(), w.out.Close()
	if w.Gauge != nil {
		w.Close()
	}
}
