//go:build amd64 || arm64

package walls

import (
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

// dataHeadroom is for what the Go runtime maps and does not fill: it takes heap
// in arenas, and under cgo each thread has a stack of 8 MiB.
const dataHeadroom = 256 << 20

// RaiseForWorker confines a Go worker to computing and to the descriptors that
// it already has. It can open nothing.
//
// The host watches the worker's resident size. RLIMIT_DATA is only the
// backstop for an allocation that outruns the watch.
func RaiseForWorker(memory int64) error {
	limits := map[int]uint64{unix.RLIMIT_FSIZE: 0, unix.RLIMIT_NOFILE: 64}
	// Without /proc there is nothing to add the limit to, and the watch stands alone.
	if _, idle, err := mappedSize("self"); err == nil {
		limits[unix.RLIMIT_DATA] = idle + dataHeadroom + 2*uint64(memory)
	}
	return profile{calls: workerCalls(), limits: limits}.raise()
}

// workerCalls lists what the Go runtime needs, also when it is linked with libc.
func workerCalls() filter {
	return slices.Concat(
		allow(
			unix.SYS_READ, unix.SYS_WRITE, unix.SYS_CLOSE, unix.SYS_FUTEX,
			unix.SYS_MUNMAP, unix.SYS_MPROTECT, unix.SYS_MADVISE, unix.SYS_MREMAP, unix.SYS_BRK,
			unix.SYS_NANOSLEEP, unix.SYS_CLOCK_NANOSLEEP, unix.SYS_CLOCK_GETTIME, unix.SYS_GETTIMEOFDAY,
			unix.SYS_SCHED_YIELD, unix.SYS_GETPID, unix.SYS_GETTID, unix.SYS_GETRANDOM,
			unix.SYS_EPOLL_CREATE1, unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_PWAIT, unix.SYS_EVENTFD2,
			unix.SYS_RT_SIGACTION, unix.SYS_RT_SIGPROCMASK, unix.SYS_RT_SIGRETURN, unix.SYS_SIGALTSTACK,
			unix.SYS_RESTART_SYSCALL, unix.SYS_RSEQ, unix.SYS_SET_ROBUST_LIST, unix.SYS_EXIT, unix.SYS_EXIT_GROUP,
		),
		// Shared memory would count neither as growth nor against RLIMIT_DATA.
		filter{allowIf(unix.SYS_MMAP, masked(3, unix.MAP_SHARED, 0))},
		allowThreads(),
		allowWith(unix.SYS_TGKILL, 0, uint32(os.Getpid())), // how Go preempts its own threads
		allowWith(unix.SYS_SCHED_GETAFFINITY, 0, 0, uint32(os.Getpid())),
	)
}
