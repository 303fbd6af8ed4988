// Package forkserver lends Python processes, each for one call.
//
// The host starts its own binary as a launcher, which raises the walls and then
// becomes the interpreter. That server imports the admitted packages once, and
// forks a child for each call, ahead of need. Where there is no fork, each
// call has an interpreter of its own.
package forkserver

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/cpython"
	"github.com/sluice-run/sluice/sandbox/internal/pool"
	"github.com/sluice-run/sluice/sandbox/internal/walls"
)

const (
	// maxTries is enough to get past the spares of a server that died.
	maxTries = 4
	// startTimeout bounds the start of an interpreter, with the imports of its packages.
	startTimeout = 2 * time.Minute
)

// Config describes the processes of one [Source].
type Config struct {
	// Launcher is a binary that calls [Hijack] as it starts.
	Launcher string
	// Python names the interpreter. Empty means the one on PATH.
	Python string
	// Modules names what scripts may import beside the usual.
	Modules []string
	// Zone is the likely time zone of the calls.
	Zone string
	// Memory is the highest limit of any call.
	Memory int64
	// MaxIdle is how long the processes outlive the last call.
	MaxIdle time.Duration
	// Walls is what the kernel offers. Without all of them, only Unconfined lets Python run.
	Walls      walls.Support
	Unconfined bool

	// For tests: OpenImports turns the import list off, and NoFork acts as on Windows.
	OpenImports, NoFork bool
}

// A nursery makes workers.
type nursery interface {
	spawn() (worker, error)
	alive() bool
	// close ends every process that it made, and waits until they are gone.
	close()
}

type worker interface {
	pool.Worker
	alive() bool
}

// A future is a spare worker in the making.
type future struct {
	ready  chan struct{}
	worker worker
	err    error
}

// A Source is a pool.Source of Python processes. It starts none until it is asked for one.
type Source struct {
	config Config
	ctx    context.Context // ends with Close
	cancel context.CancelFunc
	making sync.WaitGroup

	mu    sync.Mutex
	ahead []*future
	loans int
	idle  *time.Timer

	starting sync.Mutex
	nursery  nursery

	finding sync.Mutex
	found   *cpython.Interpreter
}

// New returns a source, or a refusal if Python would run unconfined against the user's will.
func New(config Config) (*Source, error) {
	if !config.Walls.Complete() && !config.Unconfined {
		return nil, runtimes.Errorf(runtimes.KindDenied, "Python cannot be confined here: this system has no %s", config.Walls.Missing()).
			WithHint("run it anyway, with all of your own rights, with --unconfined-python")
	}
	s := &Source{config: config}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.idle = time.AfterFunc(config.MaxIdle, s.retire)
	return s, nil
}

// Acquire returns the worker that was made ahead, and starts on the next.
func (s *Source) Acquire(ctx context.Context) (pool.Worker, error) {
	for try := 1; ; try++ {
		next, wasWaiting, err := s.take()
		if err != nil {
			return nil, err
		}
		spares := 1
		if wasWaiting && !next.isReady() { // calls are shorter than a fork, so let two be under way
			spares = 2
		}
		select {
		case <-next.ready:
		case <-ctx.Done():
			go func() {
				next.discard()
				s.endLoan()
			}()
			return nil, ctx.Err()
		}
		if next.err == nil && next.worker.alive() {
			s.keepAhead(spares)
			return loan{next.worker, s}, nil
		}
		next.discard()
		s.endLoan()
		// A failure from before this call may have been mended since.
		if next.err != nil && !wasWaiting {
			return nil, next.err
		}
		if try == maxTries {
			return nil, cmp.Or(next.err, errors.New("each Python process died before it had a call"))
		}
	}
}

// take opens a loan, and reports whether its spare was begun before.
func (s *Source) take() (next *future, wasWaiting bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() != nil {
		return nil, false, pool.ErrClosed
	}
	s.loans++
	if len(s.ahead) == 0 {
		return s.begin(), false, nil
	}
	next, s.ahead = s.ahead[0], s.ahead[1:]
	return next, true, nil
}

// begin starts to make a worker. The caller holds mu.
func (s *Source) begin() *future {
	next := &future{ready: make(chan struct{})}
	s.making.Go(func() {
		defer close(next.ready)
		next.worker, next.err = s.spawn()
	})
	return next
}

func (s *Source) keepAhead(spares int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.ahead) < spares && s.ctx.Err() == nil {
		s.ahead = append(s.ahead, s.begin())
	}
}

func (s *Source) spawn() (worker, error) {
	for try := 1; ; try++ {
		nursery, err := s.running()
		if err != nil {
			return nil, err
		}
		made, err := nursery.spawn()
		if err == nil || try == 2 || nursery.alive() {
			return made, err
		}
	}
}

// running returns the nursery, starting one in the place of none or of a dead one.
func (s *Source) running() (nursery, error) {
	s.starting.Lock()
	defer s.starting.Unlock()
	if s.ctx.Err() != nil {
		return nil, pool.ErrClosed
	}
	if s.nursery != nil && s.nursery.alive() {
		return s.nursery, nil
	}
	s.stopNursery()
	interpreter, err := s.Interpreter()
	switch {
	case err != nil:
	case runtime.GOOS == "windows" || s.config.NoFork:
		s.nursery, err = newSingles(s.ctx, s.config, interpreter)
	default:
		s.nursery, err = startServer(s.ctx, s.config, interpreter)
	}
	if err != nil && s.ctx.Err() != nil {
		err = pool.ErrClosed
	}
	return s.nursery, err
}

// Interpreter returns the Python that the source runs, looking for it until it is found.
func (s *Source) Interpreter() (_ *cpython.Interpreter, err error) {
	s.finding.Lock()
	defer s.finding.Unlock()
	if s.found == nil {
		s.found, err = cpython.Find(s.ctx, s.config.Python, s.config.Modules)
	}
	return s.found, err
}

// stopNursery needs its caller to hold starting.
func (s *Source) stopNursery() {
	if s.nursery != nil {
		s.nursery.close()
		s.nursery = nil
		s.finding.Lock() // by the next start, a package may have been installed
		s.found = nil
		s.finding.Unlock()
	}
}

func (s *Source) endLoan() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.loans--; s.loans == 0 && s.ctx.Err() == nil {
		s.idle.Reset(s.config.MaxIdle)
	}
}

// retire ends the processes of a source that has no loans. The next call starts them anew.
func (s *Source) retire() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.loans > 0 {
		return
	}
	for _, next := range s.ahead {
		next.discard()
	}
	s.ahead = nil
	s.starting.Lock()
	defer s.starting.Unlock()
	s.stopNursery()
}

// Close ends every process, also those on loan, and waits until they are gone.
func (s *Source) Close() {
	s.cancel()
	s.mu.Lock()
	ahead := s.ahead
	s.ahead = nil
	s.idle.Stop()
	s.mu.Unlock()

	s.starting.Lock()
	s.stopNursery()
	s.starting.Unlock()
	s.making.Wait()
	for _, next := range ahead {
		next.discard()
	}
}

func (s *future) isReady() bool {
	select {
	case <-s.ready:
		return true
	default:
		return false
	}
}

func (s *future) discard() {
	if <-s.ready; s.err == nil {
		s.worker.Release(false)
	}
}

type loan struct {
	worker
	source *Source
}

func (l loan) Release(bool) {
	l.worker.Release(false)
	l.source.endLoan()
}

// startFailure says why an interpreter did not get as far as serving.
func startFailure(interpreter *cpython.Interpreter, exit pool.Exit) error {
	said := strings.TrimSpace(exit.Stderr)
	said = said[strings.LastIndexByte(said, '\n')+1:]
	return runtimes.Errorf(runtimes.KindInternal, "Python %s at %s did not start in the sandbox (%s)",
		interpreter.Version, interpreter.Path, strings.TrimSuffix(exit.Status+": "+said, ": ")).
		WithHint("name another interpreter with --python PATH")
}
