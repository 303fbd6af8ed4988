//go:build amd64 || arm64

package walls

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/landlock-lsm/go-landlock/landlock"
	llsyscall "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
	"kernel.org/pub/linux/libs/security/libcap/psx"
)

// Supported asks the kernel which walls it can raise.
func Supported() Support {
	var s Support
	if version, err := llsyscall.LandlockGetABIVersion(); err == nil {
		s.Landlock = version
	}
	// A kernel that has filters gets as far as reading the missing program.
	_, _, errno := unix.RawSyscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, 0)
	s.Seccomp = errors.Is(errno, unix.EFAULT)
	return s
}

// A profile is what a confined process keeps.
type profile struct {
	paths  []landlock.Rule
	calls  filter
	limits map[int]uint64
}

// raise confines every thread of this process. A wall that the kernel lacks is
// left out, which the host knows from Supported; one that it has must stand.
func (p profile) raise() error {
	support := Supported()
	p.limits[unix.RLIMIT_CORE] = noCore
	for resource, value := range p.limits {
		if err := lowerLimit(0, resource, value); err != nil {
			return err
		}
	}
	// Before Landlock, since under cgo psx finds the threads in /proc.
	if err := dropPrivileges(); err != nil {
		return err
	}
	if support.Landlock > 0 {
		if err := p.restrictPaths(); err != nil {
			return fmt.Errorf("raising Landlock: %w", err)
		}
	}
	if support.Seccomp {
		if err := p.calls.load(); err != nil {
			return fmt.Errorf("raising seccomp: %w", err)
		}
	}
	return nil
}

// restrictPaths also closes the network and signals, as far as this kernel's Landlock governs them.
func (p profile) restrictPaths() error { return landlock.V11.BestEffort().Restrict(p.paths...) }

// dropPrivileges gives up all capabilities for good: under no_new_privs, not
// even root regains them by exec. Both belong to a thread, hence psx.
func dropPrivileges() error {
	if err := llsyscall.AllThreadsPrctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return fmt.Errorf("setting no_new_privs: %w", err)
	}
	header := &unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var held, none [2]unix.CapUserData
	// An ordinary user has none, and a hardened service may not call capset.
	if unix.Capget(header, &held[0]) == nil && held == none {
		return nil
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(header)
	pinner.Pin(&none)
	if _, _, errno := psx.Syscall3(unix.SYS_CAPSET, uintptr(unsafe.Pointer(header)), uintptr(unsafe.Pointer(&none)), 0); errno != 0 {
		return fmt.Errorf("dropping capabilities: %w", errno)
	}
	return nil
}
