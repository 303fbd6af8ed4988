package pool

import (
	"errors"
	"io"
	"os"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// maxSpin is about what a small call takes, and twice what it costs to wake a sleeping core.
	maxSpin = 150 * time.Microsecond
	// maxRest is the most reads that go by without a spin, once spinning has not paid.
	maxRest = 64
	// widePipe lets a megabyte cross without the two ends taking turns.
	widePipe = 1 << 20
)

// An eagerReader asks a pipe again for a moment before it goes to sleep. In a
// chain of small calls, waking up would be half of the time. Where answers come
// late, because calls are long or the cores are busy, it soon stops trying.
type eagerReader struct {
	pipe          syscall.RawConn
	rest, resting int
}

// eager returns a reader for a pipe that does not block.
func eager(pipe *os.File) io.Reader {
	raw, err := pipe.SyscallConn()
	if err != nil || runtime.NumCPU() == 1 {
		return pipe
	}
	return &eagerReader{pipe: raw}
}

func (r *eagerReader) Read(p []byte) (n int, err error) {
	var start time.Time
	spin := r.resting == 0
	r.resting = max(0, r.resting-1)
	waitErr := r.pipe.Read(func(fd uintptr) bool {
		for {
			switch n, err = unix.Read(int(fd), p); {
			case errors.Is(err, unix.EINTR):
			case !errors.Is(err, unix.EAGAIN):
				if spin && !start.IsZero() {
					r.rest /= 2
				}
				return true
			case !spin:
				return false
			case start.IsZero():
				start = time.Now()
			case time.Since(start) > maxSpin:
				r.rest = min(2*r.rest+1, maxRest)
				spin, r.resting = false, r.rest-1
			}
		}
	})
	switch {
	case waitErr != nil:
		return 0, waitErr
	case err != nil:
		return 0, err
	case n == 0 && len(p) > 0:
		return 0, io.EOF
	}
	return n, nil
}

// widen makes a pipe hold more, if the kernel lets it.
func widen(pipe *os.File) {
	if raw, err := pipe.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, widePipe) })
	}
}

// unblock readies a descriptor for eager.
func unblock(fd uintptr) uintptr {
	_ = unix.SetNonblock(int(fd), true) // if it stays blocking, its reads just wait
	return fd
}
