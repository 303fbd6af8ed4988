//go:build amd64 || arm64

package walls

import (
	"fmt"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// CloseInherited closes the descriptors from first on that came through exec.
// Go passes on all that the host inherited itself, as after a shell's
// "exec 9>file", and no wall governs a file that is open already.
func CloseInherited(first int) error {
	folder, err := unix.Open("/proc/self/fd", unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return fmt.Errorf("listing the inherited descriptors in /proc: %w", err)
	}
	listing := os.NewFile(uintptr(folder), "/proc/self/fd") // os.Open would try it on the poller
	defer listing.Close()
	names, err := listing.Readdirnames(0)
	if err != nil {
		return fmt.Errorf("listing the inherited descriptors: %w", err)
	}
	for _, name := range names {
		// Go opens its own with close-on-exec, which an inherited one cannot have had.
		if fd, _ := strconv.Atoi(name); fd >= first {
			if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0); err == nil && flags&unix.FD_CLOEXEC == 0 {
				_ = unix.Close(fd) // Linux frees the descriptor even if it reports an error
			}
		}
	}
	return nil
}
