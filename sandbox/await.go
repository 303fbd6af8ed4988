package sandbox

import (
	"errors"
	"time"

	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

// errAbandoned means that the watch ended a call while the host was stuck in its service.
var errAbandoned = errors.New("the host was still busy for the call")

// patience is how long work in the host may take to end after its call has.
const patience = time.Second

// await runs work that nothing can interrupt: a file operation, which a network
// file system may hold for ever, or the embedder's own code. It reports whether
// the work ended. If not, the work still runs, and its results may not be touched.
func await(stopped <-chan struct{}, work func()) bool {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	select {
	case <-done:
		return true
	case <-stopped:
	}
	select {
	case <-done:
		return true
	case <-time.After(patience):
		return false
	}
}

// attend awaits serve, which has the session to itself and may use mayStick.
// A goroutine for each piece of such work would make a file operation half as slow again.
func (s *session) attend(serve func() (wire.Frame, error)) (wire.Frame, error) {
	var frame wire.Frame
	var err error
	s.attending.Lock()
	if await(s.killed, func() {
		defer s.attending.Unlock()
		frame, err = serve()
	}) {
		return frame, err
	}
	s.attending.Lock()
	defer s.attending.Unlock()
	s.abandoned = true
	return wire.Frame{}, errAbandoned
}

// mayStick runs work that may outlast the call. After an error, the session is not to be touched.
func (s *session) mayStick(work func()) error {
	func() {
		s.attending.Unlock()
		defer s.attending.Lock()
		work()
	}()
	if s.abandoned {
		return errAbandoned
	}
	return nil
}
