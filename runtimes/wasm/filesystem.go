package wasm

import (
	"errors"
	"hash/fnv"
	"io/fs"
	"time"

	posix "github.com/tetratelabs/wazero/experimental/sys"
	"github.com/tetratelabs/wazero/sys"

	"github.com/sluice-run/sluice/runtimes"
)

// A fileSystem turns a guest's calls into requests to its host. The host makes
// no links and sets no times, so those fail as not implemented.
type fileSystem struct {
	posix.UnimplementedFS
	*guest
	absolute bool // the guest sends only absolute paths

	mounted bool
	open    int64

	refusal     *runtimes.Error // the latest, by the policy or a limit
	justRefused bool            // no request has succeeded since
}

func (f *fileSystem) do(request runtimes.Request) (runtimes.Reply, posix.Errno) {
	reply, err := f.host.Do(f.ctx, request)
	if err == nil {
		f.justRefused = false
		return reply, 0
	}
	failure, ok := errors.AsType[*runtimes.Error](err)
	if !ok {
		panic(halt{err})
	}
	return reply, f.fail(failure)
}

// try is do for a request that has no reply.
func (f *fileSystem) try(request runtimes.Request) posix.Errno {
	_, errno := f.do(request)
	return errno
}

func (f *fileSystem) fail(failure *runtimes.Error) posix.Errno {
	if failure.Kind == runtimes.KindDenied || failure.Kind == runtimes.KindLimit {
		f.refusal, f.justRefused = failure, true
	}
	if failure.Kind == runtimes.KindDenied {
		return posix.EACCES
	}
	errno, known := map[string]posix.Errno{
		"EACCES": posix.EACCES, "EEXIST": posix.EEXIST, "EINVAL": posix.EINVAL, "EISDIR": posix.EISDIR,
		"ELOOP": posix.ELOOP, "ENAMETOOLONG": posix.ENAMETOOLONG, "ENOENT": posix.ENOENT, "ENOTDIR": posix.ENOTDIR,
		"ENOTEMPTY": posix.ENOTEMPTY, "EPERM": posix.EPERM, "EROFS": posix.EROFS,
	}[failure.Code]
	if !known { // wazero has no number for the others
		return posix.EIO
	}
	return errno
}

func (f *fileSystem) OpenFile(name string, flags posix.Oflag, _ fs.FileMode) (posix.File, posix.Errno) {
	opened := &file{fs: f, path: f.locate(name), flags: flags}
	if !f.mounted && name == "." { // wazero opens the mount before all else, and panics if that fails
		f.mounted, opened.isDir = true, true
		return opened, 0
	}
	if most := f.call.Limits.OpenFiles; f.open >= most {
		return nil, f.fail(runtimes.Errorf(runtimes.KindLimit, "Limit exceeded: the number of open files may be at most %d", most).
			WithHint("close some, or raise it with --max-open-files"))
	}
	request := runtimes.Request{Op: runtimes.OpStat, Name: opened.path, NoFollow: opened.has(posix.O_NOFOLLOW)}
	changes := opened.has(posix.O_CREAT|posix.O_TRUNC) || opened.writable() && !opened.has(posix.O_DIRECTORY)
	if changes {
		if request.NoFollow {
			if reply, errno := f.do(request); errno == 0 && reply.Info.Type == runtimes.TypeLink {
				return nil, posix.ELOOP
			}
		}
		request = runtimes.Request{
			Op: runtimes.OpWrite, Name: opened.path,
			Create: opened.has(posix.O_CREAT), Exclusive: opened.has(posix.O_EXCL), Truncate: opened.has(posix.O_TRUNC),
		}
	}
	reply, errno := f.do(request)
	if errno != 0 {
		return nil, errno
	}
	if reply.Info.Type == runtimes.TypeLink {
		return nil, posix.ELOOP
	}
	opened.isDir, opened.counted = reply.Info.Type == runtimes.TypeDir, true
	f.open++
	return opened, 0
}

func (f *fileSystem) Stat(name string) (sys.Stat_t, posix.Errno) {
	return f.stat(f.locate(name), false)
}

func (f *fileSystem) Lstat(name string) (sys.Stat_t, posix.Errno) {
	return f.stat(f.locate(name), true)
}

func (f *fileSystem) stat(path string, noFollow bool) (sys.Stat_t, posix.Errno) {
	reply, errno := f.do(runtimes.Request{Op: runtimes.OpStat, Name: path, NoFollow: noFollow})
	if errno != 0 {
		return sys.Stat_t{}, errno
	}
	info := reply.Info
	modified := info.Modified * int64(time.Microsecond)
	return sys.Stat_t{
		Ino: inode(path), Mode: modeOf(info.Type) | fs.FileMode(info.Mode), Nlink: 1, Size: info.Size,
		Atim: modified, Mtim: modified, Ctim: modified,
	}, 0
}

// inode stands in for a number that the host does not tell. Were it the same
// for all files, a guest would take them all for one.
func inode(path string) sys.Inode {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(guestPath(path))) // it cannot fail
	return hash.Sum64()
}

func modeOf(fileType runtimes.FileType) fs.FileMode {
	switch fileType {
	case runtimes.TypeFile:
		return 0
	case runtimes.TypeDir:
		return fs.ModeDir
	case runtimes.TypeLink:
		return fs.ModeSymlink
	}
	return fs.ModeIrregular
}

func (f *fileSystem) Readlink(name string) (string, posix.Errno) {
	reply, errno := f.do(runtimes.Request{Op: runtimes.OpReadLink, Name: f.locate(name)})
	return reply.Name, errno
}

func (f *fileSystem) Mkdir(name string, _ fs.FileMode) posix.Errno {
	return f.try(runtimes.Request{Op: runtimes.OpMkdir, Name: f.locate(name)})
}

func (f *fileSystem) Rename(from, to string) posix.Errno {
	return f.try(runtimes.Request{Op: runtimes.OpRename, Name: f.locate(from), To: f.locate(to)})
}

func (f *fileSystem) Rmdir(name string) posix.Errno {
	return f.try(runtimes.Request{Op: runtimes.OpRmdir, Name: f.locate(name)})
}

func (f *fileSystem) Unlink(name string) posix.Errno {
	return f.try(runtimes.Request{Op: runtimes.OpUnlink, Name: f.locate(name)})
}
