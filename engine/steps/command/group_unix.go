//go:build unix

package command

import (
	"os"
	"syscall"
)

// ownGroup starts a session, and not only a process group, so that a program
// that wants the terminal fails at once and is not stopped for ever.
func ownGroup() *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setsid: true}
	dieWithParent(attributes)
	return attributes
}

func askGroupToEnd(leader *os.Process) error { return syscall.Kill(-leader.Pid, syscall.SIGTERM) }

func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }
