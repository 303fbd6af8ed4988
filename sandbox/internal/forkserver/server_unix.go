//go:build unix

package forkserver

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/sluice-run/sluice/sandbox/internal/cpython"
	"github.com/sluice-run/sluice/sandbox/internal/pool"
	"github.com/sluice-run/sluice/sandbox/internal/walls"
)

// The requests of guest/server.py.
const (
	requestFork = 'F'
	requestWait = 'W'
)

const (
	// answerTimeout is how long a server that runs no script can take before it counts as stuck.
	answerTimeout = 30 * time.Second
	closeTimeout  = time.Second

	// The data rlimit is a backstop for the host's watch. Beside twice the memory
	// limit, it has room for what is mapped and not filled: the stacks of threads,
	// and the buffers of numeric libraries.
	stackRoom   = cpython.MaxThreads * cpython.ThreadStack
	packageRoom = 512 << 20
)

// A server is the interpreter that forks.
type server struct {
	process *pool.Process
	broken  atomic.Bool

	asking  sync.Mutex
	control *net.UnixConn

	mu       sync.Mutex
	children map[*child]struct{} // nil once closed
}

func startServer(ctx context.Context, config Config, interpreter *cpython.Interpreter) (nursery, error) {
	settings := cpython.Settings{Forks: true, Zone: config.Zone, OpenImports: config.OpenImports}
	if config.Walls.Seccomp {
		settings.Filter = walls.PythonChildFilter()
	}
	command, err := interpreter.Command(settings)
	if err != nil {
		return nil, err
	}
	cmd, input, err := launcher(config.Launcher, interpreter, command)
	if err != nil {
		return nil, err
	}
	ours, theirs, err := socketPair()
	if err != nil {
		return nil, err
	}
	defer ours.Close()
	cmd.Stdin = theirs
	process, err := pool.Start(cmd)
	_ = theirs.Close()
	if err != nil {
		return nil, fmt.Errorf("starting Python's launcher: %w", err)
	}
	conn, err := net.FileConn(ours)
	if err != nil {
		process.Exit()
		return nil, fmt.Errorf("connecting to Python: %w", err)
	}
	s := &server{process: process, control: conn.(*net.UnixConn), children: map[*child]struct{}{}}

	defer context.AfterFunc(ctx, process.Kill)()
	_ = conn.SetDeadline(time.Now().Add(startTimeout))
	if _, err = conn.Write(input); err == nil {
		_, err = s.answer()
	}
	if err != nil {
		s.close()
		return nil, startFailure(interpreter, process.Exit())
	}
	room := 2*config.Memory + stackRoom
	if interpreter.HasPackages() {
		room += packageRoom
	}
	if err := walls.LimitPython(process.PID(), room); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// socketPair returns the host's end, which is on Go's poller, and a blocking one for Python.
func socketPair() (ours, theirs *os.File, err error) {
	syscall.ForkLock.RLock()
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(pair[0])
		syscall.CloseOnExec(pair[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, nil, fmt.Errorf("making a channel to Python: %w", err)
	}
	_ = syscall.SetNonblock(pair[0], true) // it cannot fail on a new socket
	return os.NewFile(uintptr(pair[0]), "python"), os.NewFile(uintptr(pair[1]), "host"), nil
}

// ask makes one request. A server that fails it is of no further use.
func (s *server) ask(letter byte, number int, rights []byte) (int, error) {
	s.asking.Lock()
	defer s.asking.Unlock()
	_ = s.control.SetDeadline(time.Now().Add(answerTimeout))
	_, _, err := s.control.WriteMsgUnix(binary.LittleEndian.AppendUint32([]byte{letter}, uint32(number)), rights, nil)
	if err == nil {
		number, err = s.answer()
	}
	if err != nil {
		s.broken.Store(true)
		return 0, fmt.Errorf("asking Python's fork server: %w", err)
	}
	return number, nil
}

func (s *server) answer() (int, error) {
	var number [4]byte
	_, err := io.ReadFull(s.control, number[:])
	return int(int32(binary.LittleEndian.Uint32(number[:]))), err
}

func (s *server) spawn() (worker, error) {
	ours, theirs, err := socketPair()
	if err != nil {
		return nil, err
	}
	pid, err := s.ask(requestFork, 0, syscall.UnixRights(int(theirs.Fd())))
	_ = theirs.Close()
	if err == nil && pid < 0 {
		err = fmt.Errorf("forking Python: %w", syscall.Errno(-pid))
	}
	if err != nil {
		_ = ours.Close()
		return nil, err
	}
	return s.adopt(pid, ours)
}

func (s *server) alive() bool {
	select {
	case <-s.process.Done():
		return false
	default:
		return !s.broken.Load()
	}
}

// close lets the server reap its children before it goes: in a container, nobody else may.
func (s *server) close() {
	s.broken.Store(true)
	s.mu.Lock()
	for child := range s.children {
		child.Kill()
	}
	s.children = nil
	s.mu.Unlock()
	_ = s.control.Close()
	select {
	case <-s.process.Done():
	case <-time.After(closeTimeout):
		s.process.Exit()
	}
}
