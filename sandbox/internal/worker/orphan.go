package worker

import (
	"os"
	"runtime"
	"time"
)

// exitWithHost ends this worker when the host dies, even in the middle of a call.
func exitWithHost() {
	host := os.Getppid()
	switch runtime.GOOS {
	case "linux": // the kernel sends the parent-death signal
	case "windows":
		go func() {
			if process, err := os.FindProcess(host); err == nil {
				if _, err := process.Wait(); err == nil {
					os.Exit(0)
				}
			}
		}()
	default:
		go func() {
			for os.Getppid() == host {
				time.Sleep(200 * time.Millisecond)
			}
			os.Exit(0)
		}()
	}
}
