package sandbox

import "time"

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
