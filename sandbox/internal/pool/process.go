package pool

import (
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"
)

// maxStderr is enough for the first lines of a crash, which say why it happened.
const maxStderr = 4 << 10

// A Process is a child that dies with the host, and that Ctrl-C does not reach.
type Process struct {
	process *os.Process
	state   *os.ProcessState // set before done is closed
	stderr  head
	done    chan struct{}
}

// Start starts cmd with its standard error kept for [Process.Exit].
func Start(cmd *exec.Cmd) (*Process, error) {
	p := &Process{done: make(chan struct{})}
	cmd.Stderr = &p.stderr
	cmd.WaitDelay = time.Second // an unconfined child may leave its standard error to one of its own
	cmd.SysProcAttr = detached()
	started := make(chan error)
	go func() {
		// Linux sends the parent-death signal when the starting thread ends,
		// so this goroutine keeps that thread for as long as the child lives.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		p.process = cmd.Process
		started <- err
		if err == nil {
			_ = cmd.Wait() // Exit reads the outcome from ProcessState
			p.state = cmd.ProcessState
			close(p.done)
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return p, nil
}

// PID returns the process id.
func (p *Process) PID() int { return p.process.Pid }

// Kill ends the process, if it still runs.
func (p *Process) Kill() { _ = p.process.Kill() }

// Done is closed once the process has ended and been reaped.
func (p *Process) Done() <-chan struct{} { return p.done }

// Exit says how the process ended. One that is dying has a moment to do so in
// its own way, and is then killed.
func (p *Process) Exit() Exit {
	impatience := time.AfterFunc(250*time.Millisecond, p.Kill)
	defer impatience.Stop()
	<-p.done
	return Exit{Status: p.state.String(), Stderr: p.stderr.String()}
}

// A head is a writer that keeps the start of what it is given.
type head struct {
	mu   sync.Mutex
	kept []byte
}

func (h *head) Write(p []byte) (int, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.kept = append(h.kept, p[:min(len(p), maxStderr-len(h.kept))]...)
	return len(p), nil
}

func (h *head) String() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return string(h.kept)
}
