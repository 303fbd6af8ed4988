package wasm

import (
	"io"
	"path/filepath"

	posix "github.com/tetratelabs/wazero/experimental/sys"
	"github.com/tetratelabs/wazero/sys"

	"github.com/sluice-run/sluice/runtimes"
)

// maxTransfer bounds one read, whose data is held beside the guest's own copy.
const maxTransfer = 4 << 20

// A file is a path and a position: the host keeps no handle.
type file struct {
	posix.UnimplementedFile
	fs      *fileSystem
	path    string
	flags   posix.Oflag
	isDir   bool
	counted bool // against the limit on open files

	position int64
	listed   bool
	entries  []runtimes.DirEntry // those not yet read
}

func (f *file) has(flags posix.Oflag) bool { return f.flags&flags != 0 }
func (f *file) writable() bool             { return f.has(posix.O_WRONLY | posix.O_RDWR) }

func (f *file) IsDir() (bool, posix.Errno)      { return f.isDir, 0 }
func (f *file) Ino() (sys.Inode, posix.Errno)   { return inode(f.path), 0 }
func (f *file) Stat() (sys.Stat_t, posix.Errno) { return f.fs.stat(f.path, false) }
func (f *file) IsAppend() bool                  { return f.has(posix.O_APPEND) }

func (f *file) SetAppend(enable bool) posix.Errno {
	if f.flags &^= posix.O_APPEND; enable {
		f.flags |= posix.O_APPEND
	}
	return 0
}

func (f *file) Read(p []byte) (int, posix.Errno) {
	n, errno := f.Pread(p, f.position)
	f.position += int64(n)
	return n, errno
}

func (f *file) Pread(p []byte, offset int64) (int, posix.Errno) {
	switch {
	case f.isDir:
		return 0, posix.EISDIR
	case f.has(posix.O_WRONLY):
		return 0, posix.EBADF
	case len(p) == 0: // to the host, no length is the whole file
		return 0, 0
	}
	reply, errno := f.fs.do(runtimes.Request{Op: runtimes.OpRead, Name: f.path, Offset: offset, Length: int64(min(len(p), maxTransfer))})
	return copy(p, reply.Data), errno
}

func (f *file) Write(p []byte) (int, posix.Errno) {
	size, errno := f.write(runtimes.Request{Data: p, Offset: f.position, Append: f.IsAppend()})
	if errno != 0 {
		return 0, errno
	}
	if f.position += int64(len(p)); f.IsAppend() {
		f.position = size
	}
	return len(p), 0
}

func (f *file) Pwrite(p []byte, offset int64) (int, posix.Errno) {
	if _, errno := f.write(runtimes.Request{Data: p, Offset: offset}); errno != 0 {
		return 0, errno
	}
	return len(p), 0
}

// write returns the size that the file then has.
func (f *file) write(request runtimes.Request) (int64, posix.Errno) {
	if !f.writable() {
		return 0, posix.EBADF
	}
	request.Op, request.Name = runtimes.OpWrite, f.path
	reply, errno := f.fs.do(request)
	if errno != 0 {
		return 0, errno
	}
	return reply.Info.Size, 0
}

func (f *file) Truncate(size int64) posix.Errno {
	if !f.writable() {
		return posix.EBADF
	}
	return f.fs.try(runtimes.Request{Op: runtimes.OpTruncate, Name: f.path, Length: size})
}

// An offset is an int64 under another name, by which go vet sees that Seek is not meant as that of io.Seeker.
type offset = int64

func (f *file) Seek(to offset, whence int) (int64, posix.Errno) {
	switch whence {
	case io.SeekStart:
	case io.SeekCurrent:
		to += f.position
	case io.SeekEnd:
		stat, errno := f.Stat()
		if errno != 0 {
			return 0, errno
		}
		to += stat.Size
	default:
		return 0, posix.EINVAL
	}
	if to < 0 {
		return 0, posix.EINVAL
	}
	f.position, f.listed = to, false // a folder is only ever rewound
	return to, 0
}

func (f *file) Readdir(most int) ([]posix.Dirent, posix.Errno) {
	if !f.listed {
		reply, errno := f.fs.do(runtimes.Request{Op: runtimes.OpReadDir, Name: f.path})
		if errno != 0 {
			return nil, errno
		}
		f.listed, f.entries = true, reply.Entries
	}
	if most <= 0 || most > len(f.entries) {
		most = len(f.entries)
	}
	batch := make([]posix.Dirent, most)
	for i, entry := range f.entries[:most] {
		batch[i] = posix.Dirent{Ino: inode(filepath.Join(f.path, entry.Name)), Name: entry.Name, Type: modeOf(entry.Type)}
	}
	f.entries = f.entries[most:]
	return batch, 0
}

func (f *file) Close() posix.Errno {
	if f.counted {
		f.counted = false
		f.fs.open--
	}
	return 0
}
