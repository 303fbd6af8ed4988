package walls

import "golang.org/x/sys/unix"

// musl forks with the call of that name.
func archServerCalls() filter { return allow(unix.SYS_FORK) }

// archPythonCalls lists the older forms that only this architecture has.
func archPythonCalls() filter {
	return append(allow(
		unix.SYS_ARCH_PRCTL, unix.SYS_STAT, unix.SYS_LSTAT, unix.SYS_ACCESS, unix.SYS_READLINK, unix.SYS_DUP2,
		unix.SYS_POLL, unix.SYS_SELECT, unix.SYS_EPOLL_WAIT, unix.SYS_TIME,
	), openForReading(unix.SYS_OPEN, 1))
}
