//go:build amd64 || arm64

package walls

import (
	"os"
	"slices"

	"github.com/landlock-lsm/go-landlock/landlock"
	llsyscall "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

const (
	// compileMemory is what a compiler may map beyond the share of the calls to come.
	compileMemory = 2 << 30
	// maxCacheFile bounds each file that a compiler writes.
	maxCacheFile = 1 << 30
	// cacheAccess is enough to keep plain files in folders. It makes no link and runs nothing.
	cacheAccess = llsyscall.AccessFSReadFile | llsyscall.AccessFSReadDir | llsyscall.AccessFSWriteFile | llsyscall.AccessFSTruncate |
		llsyscall.AccessFSMakeReg | llsyscall.AccessFSMakeDir | llsyscall.AccessFSRemoveFile
)

// RaiseAroundCompile calls compile behind walls that leave it one folder, or
// none if cache is empty, and then raises those of [RaiseForWorker] inside them.
func RaiseAroundCompile(memory int64, cache string, compile func()) error {
	p := profile{
		calls:  compilerCalls(),
		limits: map[int]uint64{unix.RLIMIT_FSIZE: maxCacheFile, unix.RLIMIT_NOFILE: 64},
	}
	// The inner walls need this process's size and threads. The folder is held open
	// since Landlock knows it by its inode, which /proc would be free to make anew.
	if self, err := os.Open("/proc/self"); err == nil {
		defer self.Close()
		p.paths = append(p.paths, landlock.RODirs(self.Name()))
	}
	if _, idle, err := mappedSize("self"); err == nil {
		p.limits[unix.RLIMIT_DATA] = idle + dataHeadroom + 2*uint64(memory) + compileMemory
	}
	// Without its capabilities, root may no longer reach a cache in another user's home.
	if err := dropPrivileges(); err != nil {
		return err
	}
	if _, err := os.Stat(cache); err == nil {
		p.paths = append(p.paths, landlock.PathAccess(cacheAccess, cache).IgnoreIfMissing())
	}
	if err := p.raise(); err != nil {
		return err
	}
	compile()
	return RaiseForWorker(memory)
}

func compilerCalls() filter { return slices.Concat(workerCalls(), cacheCalls(), raisingCalls()) }

func cacheCalls() filter {
	return slices.Concat(
		filter{
			// The access mode 3 asks Landlock for nothing, and before its third version could truncate any file.
			{call: unix.SYS_OPENAT, conditions: []condition{masked(2, unix.O_ACCMODE, unix.O_ACCMODE)}, errno: unix.EPERM},
		},
		allow(
			unix.SYS_OPENAT, unix.SYS_FSTAT, unix.SYS_NEWFSTATAT, unix.SYS_GETDENTS64, unix.SYS_LSEEK,
			unix.SYS_MKDIRAT, unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2, unix.SYS_UNLINKAT, unix.SYS_FSYNC,
		),
		allowWith(unix.SYS_FCNTL, 1, unix.F_GETFL, unix.F_SETFL, unix.F_SETFD),
	)
}

// raisingCalls can only add to the walls, in a process that has no capabilities.
func raisingCalls() filter {
	return slices.Concat(
		allow(
			unix.SYS_SECCOMP, unix.SYS_CAPGET,
			unix.SYS_LANDLOCK_CREATE_RULESET, unix.SYS_LANDLOCK_ADD_RULE, unix.SYS_LANDLOCK_RESTRICT_SELF,
		),
		allowWith(unix.SYS_PRCTL, 0, unix.PR_SET_NO_NEW_PRIVS),
		allowWith(unix.SYS_PRLIMIT64, 0, 0),
		psxCalls(),
	)
}
