//go:build !linux

package pool

import (
	"io"
	"os"
)

// Pipes are tuned on Linux alone.

func eager(pipe *os.File) io.Reader { return pipe }

func widen(*os.File) {}

func unblock(fd uintptr) uintptr { return fd }
