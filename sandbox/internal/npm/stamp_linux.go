package npm

import (
	"io/fs"
	"syscall"
)

// fileStamp takes the time of the last change, which unlike that of modification no installer can set.
func fileStamp(info fs.FileInfo) stamp {
	status := info.Sys().(*syscall.Stat_t)
	return stamp{Size: info.Size(), Changed: status.Ctim.Nano(), Inode: status.Ino}
}
