package pool

import (
	"os"
	"syscall"
)

// Self returns the path by which this binary can be started again.
func Self() (string, error) { return os.Executable() }

func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
