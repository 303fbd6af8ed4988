package sandbox

import (
	"os"
	"runtime"
	"strings"
	"sync"

	"github.com/sluice-run/sluice/sandbox/internal/walls"
)

// Walls says which of the kernel's walls stand around lambdas on this machine.
type Walls struct {
	// Landlock is the version of its interface, or 0 if the kernel has none.
	Landlock int `json:"landlock"`
	// Seccomp says whether system calls are held to an allowlist.
	Seccomp bool `json:"seccomp"`
}

var kernelSupport = sync.OnceValue(walls.Supported)

// KernelWalls asks the kernel which walls it can raise.
func KernelWalls() Walls { return Walls(kernelSupport()) }

// wallWarnings speaks up on a Linux that lacks a wall, where users expect them all.
func wallWarnings() []string {
	if runtime.GOOS != "linux" || kernelSupport().Complete() {
		return nil
	}
	return []string{"This kernel offers no " + kernelSupport().Missing() + ", so lambdas run behind fewer walls; see sluice doctor"}
}

var systemZone = sync.OnceValue(func() string {
	target, _ := os.Readlink("/etc/localtime")
	_, name, _ := strings.Cut(target, "zoneinfo/")
	return name
})

// localZone returns the name of the host's time zone, or "" if the system's has none.
func localZone() string {
	zone, set := os.LookupEnv("TZ")
	switch zone = strings.TrimPrefix(zone, ":"); {
	case !set, zone == "/etc/localtime":
		return systemZone()
	case zone == "":
		return "UTC"
	}
	if _, name, isPath := strings.Cut(zone, "zoneinfo/"); isPath {
		return name
	}
	return zone
}
