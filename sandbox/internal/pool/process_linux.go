package pool

import "syscall"

// Self returns the path by which this binary can be started again, even after
// it was replaced on disk.
func Self() (string, error) { return "/proc/self/exe", nil }

func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
}
