//go:build amd64 || arm64

package walls

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// noCore is the RLIMIT_CORE that leaves no dump of a lambda's data. With 0, the
// kernel would still pipe one to a handler such as systemd-coredump.
const noCore = 1

// lowerLimit sets both the soft and the hard limit of a process, or of this one
// if pid is 0. It never raises the hard one.
func lowerLimit(pid, resource int, value uint64) error {
	var limit unix.Rlimit
	err := unix.Prlimit(pid, resource, nil, &limit)
	if err == nil {
		value = min(value, limit.Max)
		err = unix.Prlimit(pid, resource, &unix.Rlimit{Cur: value, Max: value}, nil)
	}
	if err != nil {
		return fmt.Errorf("setting rlimit %d: %w", resource, err)
	}
	return nil
}

// mappedSize returns the bytes that count against RLIMIT_AS, and those that
// count against RLIMIT_DATA with the stack's.
func mappedSize(process string) (all, data uint64, err error) {
	statm, err := os.ReadFile("/proc/" + process + "/statm")
	if err != nil {
		return 0, 0, err
	}
	var other uint64
	if _, err := fmt.Sscan(string(statm), &all, &other, &other, &other, &other, &data); err != nil {
		return 0, 0, fmt.Errorf("reading statm: %w", err)
	}
	page := uint64(os.Getpagesize())
	return all * page, data * page, nil
}
