//go:build amd64 || arm64

package walls

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/landlock-lsm/go-landlock/landlock"
	llsyscall "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// RaiseForPython confines a process that is about to become Python's fork
// server. It can read the paths in whole and list those in listed, and no other.
func RaiseForPython(whole, listed []string) error {
	var paths []landlock.Rule
	for _, path := range whole {
		switch info, err := os.Stat(path); {
		case err != nil: // a system has only some of the usual places
		case info.IsDir():
			paths = append(paths, landlock.RODirs(path))
		default:
			paths = append(paths, landlock.ROFiles(path))
		}
	}
	if len(listed) > 0 {
		paths = append(paths, landlock.PathAccess(llsyscall.AccessFSReadDir, listed...).IgnoreIfMissing())
	}
	limits := map[int]uint64{unix.RLIMIT_FSIZE: 0, unix.RLIMIT_NOFILE: 256}
	return profile{paths: paths, calls: pythonCalls(), limits: limits}.raise()
}

// LimitPython lets a fork server, and so each of its children, map so many more
// bytes of data. It is done from outside, since Python may not set any limit.
func LimitPython(pid int, more int64) error {
	// RLIMIT_DATA leaves out what is mapped read-only or as a stack, and a script can fill either.
	const libraryRoom = 1 << 30
	all, data, err := mappedSize(strconv.Itoa(pid))
	if err == nil {
		err = errors.Join(
			lowerLimit(pid, unix.RLIMIT_DATA, data+uint64(more)),
			lowerLimit(pid, unix.RLIMIT_AS, all+uint64(more)+libraryRoom))
	}
	if err != nil {
		return fmt.Errorf("limiting Python's memory: %w", err)
	}
	return nil
}

// PythonChildFilter returns the seccomp program that each forked child adds. It
// takes away what only the server needs; the server's allowlist still holds beneath it.
func PythonChildFilter() []byte {
	rules := allowThreads()
	for _, r := range serverCalls() {
		rules = append(rules, rule{call: r.call, errno: unix.EPERM})
	}
	program := rules.assemble()
	program[len(program)-1].K = unix.SECCOMP_RET_ALLOW
	encoded, _ := binary.Append(nil, binary.NativeEndian, program) // it fails only for types of no fixed size
	return encoded
}

// serverCalls are those with which Python starts, and its children are made and confined.
//
// A child has no pipes either. All children share a Landlock domain, in which one
// could open another's pipe through /proc. A socket cannot be opened that way.
func serverCalls() filter {
	const forkFlags = unix.CSIGNAL | unix.CLONE_CHILD_SETTID | unix.CLONE_CHILD_CLEARTID
	return slices.Concat(
		allow(unix.SYS_EXECVE, unix.SYS_WAIT4, unix.SYS_RECVMSG, unix.SYS_PIPE2),
		archServerCalls(),
		allowWith(unix.SYS_PRCTL, 0, unix.PR_SET_PDEATHSIG, unix.PR_SET_SECCOMP),
		filter{allowIf(unix.SYS_CLONE, masked(0, ^uint32(forkFlags), 0))},
	)
}

// pythonCalls lists what CPython, its standard library and numeric packages
// need. Nothing in it signals, changes a file, or acts on another process.
func pythonCalls() filter {
	const socketType = 0xf
	return slices.Concat(
		allow(
			unix.SYS_READ, unix.SYS_WRITE, unix.SYS_READV, unix.SYS_WRITEV, unix.SYS_PREAD64, unix.SYS_LSEEK,
			unix.SYS_CLOSE, unix.SYS_DUP, unix.SYS_DUP3,
			unix.SYS_MUNMAP, unix.SYS_MPROTECT, unix.SYS_MADVISE, unix.SYS_MREMAP, unix.SYS_BRK,
			unix.SYS_FSTAT, unix.SYS_NEWFSTATAT, unix.SYS_STATX, unix.SYS_GETDENTS64, unix.SYS_READLINKAT,
			unix.SYS_FACCESSAT, unix.SYS_FACCESSAT2, unix.SYS_GETCWD,
			unix.SYS_FUTEX, unix.SYS_SCHED_YIELD, unix.SYS_SET_TID_ADDRESS, unix.SYS_SET_ROBUST_LIST, unix.SYS_RSEQ,
			unix.SYS_NANOSLEEP, unix.SYS_CLOCK_NANOSLEEP, unix.SYS_CLOCK_GETTIME, unix.SYS_CLOCK_GETRES,
			unix.SYS_GETTIMEOFDAY, unix.SYS_SETITIMER, unix.SYS_GETRUSAGE, unix.SYS_TIMES, unix.SYS_GETRANDOM,
			unix.SYS_GETPID, unix.SYS_GETPPID, unix.SYS_GETTID, unix.SYS_GETRLIMIT, unix.SYS_UNAME, unix.SYS_SYSINFO,
			unix.SYS_GETUID, unix.SYS_GETEUID, unix.SYS_GETGID, unix.SYS_GETEGID,
			unix.SYS_EPOLL_CREATE1, unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_PWAIT, unix.SYS_EVENTFD2,
			unix.SYS_PPOLL, unix.SYS_PSELECT6, unix.SYS_SENDTO, unix.SYS_RECVFROM, unix.SYS_GETSOCKNAME,
			unix.SYS_RT_SIGACTION, unix.SYS_RT_SIGPROCMASK, unix.SYS_RT_SIGRETURN, unix.SYS_SIGALTSTACK,
			unix.SYS_RESTART_SYSCALL, unix.SYS_EXIT, unix.SYS_EXIT_GROUP,
		),
		serverCalls(),
		archPythonCalls(),
		allowThreads(),
		// Not memory that is both shared and anonymous, which neither the watch nor the rlimit counts.
		filter{
			allowIf(unix.SYS_MMAP, masked(3, unix.MAP_SHARED, 0)),
			allowIf(unix.SYS_MMAP, masked(3, unix.MAP_ANONYMOUS, 0)),
		},
		allowWith(unix.SYS_SCHED_GETAFFINITY, 0, 0),
		// Not F_SETOWN or FIOSETOWN, which have the kernel signal another process.
		allowWith(unix.SYS_FCNTL, 1, unix.F_GETFD, unix.F_SETFD, unix.F_GETFL, unix.F_SETFL, unix.F_DUPFD_CLOEXEC),
		allowWith(unix.SYS_IOCTL, 1, ioctlNonBlocking, ioctlCloseOnExec, ioctlKeepOnExec),
		filter{
			{call: unix.SYS_IOCTL, errno: unix.ENOTTY},
			openForReading(unix.SYS_OPENAT, 2),
			// Not so that a thread gets a table of descriptors to itself.
			allowIf(unix.SYS_CLOSE_RANGE, masked(2, unix.CLOSE_RANGE_UNSHARE, 0)),
			// Reading its own limits.
			allowIf(unix.SYS_PRLIMIT64, append(null(2), equal(0, 0))...),
			// asyncio wakes itself through a pair. A pair for datagrams could send to any named socket.
			allowIf(unix.SYS_SOCKETPAIR, equal(0, unix.AF_UNIX), masked(1, socketType, unix.SOCK_STREAM)),
		},
	)
}

// FIONBIO, FIONCLEX and FIOCLEX, which x/sys does not name for Linux.
const (
	ioctlNonBlocking = 0x5421
	ioctlKeepOnExec  = 0x5450
	ioctlCloseOnExec = 0x5451
)

// openForReading also refuses O_TRUNC, which Landlock governs only from its third version.
func openForReading(call, flags uint32) rule {
	return allowIf(call, masked(flags, unix.O_ACCMODE|unix.O_TRUNC|unix.O_CREAT, unix.O_RDONLY))
}
