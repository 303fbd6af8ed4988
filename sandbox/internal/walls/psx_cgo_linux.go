//go:build cgo && (amd64 || arm64)

package walls

import "golang.org/x/sys/unix"

// psxCalls is how psx has each thread repeat a call, in a program linked with libc.
func psxCalls() filter {
	const psxSignal = 33
	return allowWith(unix.SYS_TKILL, 1, psxSignal)
}
