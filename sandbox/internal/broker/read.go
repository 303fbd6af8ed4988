package broker

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"syscall"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

func (b *Broker) read(request runtimes.Request) (runtimes.Reply, error) {
	path, err := b.readable(request.Name, followLink)
	if err != nil {
		return runtimes.Reply{}, err
	}
	if request.Offset < 0 || request.Length < 0 {
		return runtimes.Reply{}, syscall.EINVAL
	}
	data, err := b.readFile(path, request.Offset, cmp.Or(request.Length, math.MaxInt64), policies.LimitInput)
	return runtimes.Reply{Data: data}, err
}

// readFile reads at most length bytes of a file that was judged, or refuses if those are past the limit.
func (b *Broker) readFile(path string, offset, length int64, limit policies.Limit) ([]byte, error) {
	return at(b, path, func(p place) ([]byte, error) {
		file, info, err := p.open(os.O_RDONLY, 0)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		expected := max(0, min(length, info.Size()-offset))
		return ReadAll(io.NewSectionReader(file, offset, length), expected, limit, b.config.Policy.Max(limit))
	})
}

// ReadAll reads to the end, or refuses once there are more than most bytes.
// expected is the likely size, or 0 if that is unknown. It joins its blocks only
// at the end, so that what is refused was never held twice.
func ReadAll(r io.Reader, expected int64, limit policies.Limit, most int64) ([]byte, error) {
	const maxBlock = 1 << 20
	if expected > most {
		return nil, limit.Exceeded(most)
	}
	var full [][]byte
	block := make([]byte, 0, expected+bytes.MinRead)
	for size := int64(0); ; {
		n, err := r.Read(block[len(block):cap(block)])
		block, size = block[:len(block)+n], size+int64(n)
		switch ended := err == io.EOF; { // one that is wrapped is a failure
		case size > most:
			return nil, limit.Exceeded(most)
		case ended && full == nil:
			return block, nil
		case ended:
			return bytes.Join(append(full, block), nil), nil
		case err != nil:
			return nil, err
		case len(block) == cap(block):
			full, block = append(full, block), make([]byte, 0, min(size, maxBlock))
		}
	}
}

func (b *Broker) stat(request runtimes.Request) (runtimes.Reply, error) {
	path, err := b.readable(request.Name, linkRule(!request.NoFollow))
	if err != nil {
		return runtimes.Reply{}, err
	}
	info, err := at(b, path, place.lstat)
	if err != nil {
		return runtimes.Reply{}, err
	}
	return runtimes.Reply{Info: fileInfo(info)}, nil
}

func (b *Broker) exists(request runtimes.Request) runtimes.Reply {
	_, err := b.stat(request)
	if refusal, ok := errors.AsType[*policies.Refusal](err); ok {
		b.warn(refusal)
	}
	return runtimes.Reply{Found: err == nil}
}

func (b *Broker) readDir(request runtimes.Request) (reply runtimes.Reply, err error) {
	path, err := b.readable(request.Name, followLink)
	if err != nil {
		return reply, err
	}
	entries, err := at(b, path, place.list)
	for _, entry := range entries {
		if b.checkRead(filepath.Join(path, entry.Name())) == nil {
			reply.Entries = append(reply.Entries, runtimes.DirEntry{Name: entry.Name(), Type: fileType(entry.Type())})
		}
	}
	return reply, err
}

func (b *Broker) realPath(request runtimes.Request) (runtimes.Reply, error) {
	path, err := b.readable(request.Name, followLink)
	if err == nil {
		_, err = at(b, path, place.lstat)
	}
	return runtimes.Reply{Name: path}, err
}

func (b *Broker) readLink(request runtimes.Request) (runtimes.Reply, error) {
	path, err := b.readable(request.Name, keepLink)
	if err != nil {
		return runtimes.Reply{}, err
	}
	target, err := at(b, path, func(p place) (string, error) { return p.folder.Readlink(p.name) })
	return runtimes.Reply{Name: target}, err
}

func fileInfo(info fs.FileInfo) *runtimes.FileInfo {
	return &runtimes.FileInfo{
		Type:     fileType(info.Mode()),
		Size:     info.Size(),
		Mode:     uint32(info.Mode().Perm()),
		Modified: info.ModTime().UnixMicro(),
	}
}

func fileType(mode fs.FileMode) runtimes.FileType {
	switch {
	case mode.IsRegular():
		return runtimes.TypeFile
	case mode.IsDir():
		return runtimes.TypeDir
	case mode&fs.ModeSymlink != 0:
		return runtimes.TypeLink
	}
	return runtimes.TypeOther
}
