package broker

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

// entryCost is what a new file or folder counts for against the bytes written:
// a block, so that empty ones cannot fill a disk either.
const entryCost = 4096

func permissions(asked, usual uint32) fs.FileMode { return fs.FileMode(cmp.Or(asked, usual)).Perm() }

func (b *Broker) spendBytes(n int64) error { return b.spend(&b.written, n, policies.LimitWritten) }

// edit opens a file for writing, and gives it and its size to change.
func (b *Broker) edit(request runtimes.Request, change func(file *os.File, size int64) error) (runtimes.Reply, error) {
	path, err := b.writable(request.Name, followLink)
	if err != nil {
		return runtimes.Reply{}, err
	}
	if request.Offset < 0 || request.Length < 0 {
		return runtimes.Reply{}, syscall.EINVAL
	}
	flags := os.O_WRONLY
	if request.Append {
		flags |= os.O_APPEND
	}
	if request.Create {
		flags |= os.O_CREATE
		if request.Exclusive {
			flags |= os.O_EXCL
		}
	}
	return at(b, path, func(p place) (runtimes.Reply, error) {
		cost := int64(len(request.Data))
		if _, err := p.lstat(); err != nil && request.Create {
			cost = max(cost, min(entryCost, b.config.Policy.Max(policies.LimitWritten)))
		}
		if err := b.spendBytes(cost); err != nil {
			return runtimes.Reply{}, err
		}
		file, info, err := p.open(flags, permissions(request.Mode, 0o666))
		if err != nil {
			return runtimes.Reply{}, err
		}
		if err = change(file, info.Size()); err == nil {
			info, err = file.Stat()
		}
		if err := cmp.Or(err, file.Close()); err != nil {
			return runtimes.Reply{}, err
		}
		return runtimes.Reply{Info: fileInfo(info)}, nil
	})
}

func (b *Broker) write(request runtimes.Request) (runtimes.Reply, error) {
	return b.edit(request, func(file *os.File, size int64) error {
		if request.Truncate {
			if err := file.Truncate(0); err != nil {
				return err
			}
			size = 0
		}
		if request.Append {
			_, err := file.Write(request.Data)
			return err
		}
		if err := b.spendBytes(max(0, request.Offset-size)); err != nil { // the hole before the data
			return err
		}
		_, err := file.WriteAt(request.Data, request.Offset)
		return err
	})
}

func (b *Broker) truncate(request runtimes.Request) error {
	_, err := b.edit(request, func(file *os.File, size int64) error {
		if err := b.spendBytes(max(0, request.Length-size)); err != nil {
			return err
		}
		return file.Truncate(request.Length)
	})
	return err
}

func (b *Broker) mkdir(request runtimes.Request) (runtimes.Reply, error) {
	if request.Recursive { // scripts do this by habit, for folders that exist
		if reply, err := b.stat(request); err == nil && reply.Info.Type == runtimes.TypeDir {
			return runtimes.Reply{}, nil
		}
	}
	path, err := b.writable(request.Name, keepLink)
	if err != nil {
		return runtimes.Reply{}, err
	}
	first, err := b.makeFolder(path, request)
	return runtimes.Reply{Name: first}, err
}

// makeFolder returns the first folder that it made. Those that are missing
// above a granted path are made too, since the right would be void without them.
func (b *Broker) makeFolder(path string, request runtimes.Request) (first string, err error) {
	create := func(p place) (string, error) {
		if err := b.spendBytes(entryCost); err != nil {
			return "", err
		}
		err := p.folder.Mkdir(p.name, permissions(request.Mode, 0o777))
		if errors.Is(err, fs.ErrExist) && request.Recursive {
			if info, _ := p.lstat(); info != nil && info.IsDir() {
				return "", nil // another call was quicker
			}
		}
		return path, err
	}
	made, err := at(b, path, create)
	if parent := filepath.Dir(path); errors.Is(err, fs.ErrNotExist) && request.Recursive && parent != path {
		if first, err = b.makeFolder(parent, request); err == nil {
			made, err = at(b, path, create)
		}
	}
	return cmp.Or(first, made), err
}
