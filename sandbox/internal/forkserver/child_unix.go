//go:build unix

package forkserver

import (
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/sluice-run/sluice/sandbox/internal/pool"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

// A child is a fork of the server.
type child struct {
	*pool.Gauge
	server  *server
	pid     int
	process *os.Process
	socket  *os.File
	conn    *wire.Conn

	measured bool        // whether Growth was called before
	crowded  atomic.Bool // whether it was killed for its threads
}

// adopt takes charge of a new child and its channel, and waits until it is confined.
func (s *server) adopt(pid int, socket *os.File) (worker, error) {
	// On Linux this holds a pidfd, so that a kill cannot reach a later owner of the id.
	process, _ := os.FindProcess(pid) // it cannot fail on Unix
	// Packages run in the server, so its word is not enough to kill a process on.
	if group, err := unix.Getpgid(pid); err != nil || group != s.process.PID() || pid == group {
		s.broken.Store(true)
		_, _ = process.Release(), socket.Close()
		return nil, fmt.Errorf("process %d is no child of Python's fork server", pid)
	}
	c := &child{server: s, pid: pid, process: process, socket: socket, conn: wire.NewBriefConn(socket, socket)}

	s.mu.Lock()
	open := s.children != nil
	if open {
		s.children[c] = struct{}{}
	}
	s.mu.Unlock()
	err := pool.ErrClosed
	if open {
		err = c.awaitReady()
	}
	if err != nil {
		c.Release(false)
		return nil, err
	}
	return c, nil
}

func (c *child) awaitReady() (err error) {
	_ = c.socket.SetReadDeadline(time.Now().Add(answerTimeout))
	if frame, err := c.conn.Receive(wire.Bounds{}); err != nil || frame.Kind != wire.KindReady {
		return fmt.Errorf("a fork of Python ended before it was confined (%s)", c.Exit().Status)
	}
	_ = c.socket.SetReadDeadline(time.Time{})
	c.Gauge, err = pool.NewGauge(c.pid)
	return err
}

// alive looks for the end of the channel, on which a waiting child sends nothing.
func (c *child) alive() bool {
	raw, err := c.socket.SyscallConn()
	if err != nil {
		return false
	}
	var peeked error
	err = raw.Control(func(fd uintptr) { _, _, peeked = unix.Recvfrom(int(fd), make([]byte, 1), unix.MSG_PEEK) })
	return err == nil && errors.Is(peeked, unix.EAGAIN) && c.server.alive()
}

func (c *child) Conn() *wire.Conn { return c.conn }

func (c *child) Kill() { _ = c.process.Kill() }

func (c *child) Exit() pool.Exit {
	c.Kill()
	if c.crowded.Load() {
		return pool.Exit{Cause: tooManyThreads()}
	}
	number, err := c.server.ask(requestWait, c.pid, nil)
	switch status := syscall.WaitStatus(number); {
	case err != nil:
		return pool.Exit{Status: "its fork server ended"}
	case status.Signaled():
		return pool.Exit{Status: "signal: " + status.Signal().String()}
	default:
		return pool.Exit{Status: fmt.Sprint("exit status ", status.ExitStatus())}
	}
}

// Release always ends the child: none serves two calls.
func (c *child) Release(bool) {
	c.Kill()
	c.server.mu.Lock()
	delete(c.server.children, c)
	c.server.mu.Unlock()
	_, _ = c.process.Release(), c.socket.Close()
	if c.Gauge != nil {
		c.Close()
	}
}
