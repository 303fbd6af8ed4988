package broker

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

type nothing struct{}

func (b *Broker) remove(request runtimes.Request) error {
	path, err := b.writable(request.Name, keepLink)
	if err != nil {
		return err
	}
	_, err = at(b, path, func(p place) (nothing, error) {
		info, err := p.lstat()
		switch {
		case err != nil:
		case request.Op == runtimes.OpUnlink && info.IsDir():
			err = syscall.EISDIR
		case request.Op == runtimes.OpRmdir && request.Recursive && info.IsDir():
			if err = b.checkTree(p, path); err == nil {
				err = p.folder.RemoveAll(p.name)
			}
		case request.Op == runtimes.OpRmdir && !request.Recursive && !info.IsDir():
			err = syscall.ENOTDIR
		default:
			err = p.folder.Remove(p.name)
		}
		return nothing{}, err
	})
	return err
}

// checkTree refuses a folder that holds something that may not be written, such as .git.
func (b *Broker) checkTree(p place, path string) error {
	folder, err := p.enter()
	if err != nil {
		return err
	}
	defer folder.Close()
	return fs.WalkDir(folder.FS(), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return b.paths().CheckWrite(filepath.Join(path, name))
	})
}

func (b *Broker) rename(request runtimes.Request) error {
	from, err := b.writable(request.Name, keepLink)
	if err != nil {
		return err
	}
	to, err := b.writable(request.To, keepLink)
	if err != nil {
		return err
	}
	_, err = at(b, from, func(source place) (nothing, error) {
		info, err := source.lstat()
		switch {
		case err != nil:
		case info.Mode()&os.ModeSymlink != 0: // moved onto a granted path, it would redirect the grant
			err = &policies.Refusal{Reason: "Write operations blocked: a link cannot be moved: " + from}
		case info.IsDir():
			err = b.checkTree(source, from)
		}
		if err != nil {
			return nothing{}, err
		}
		return at(b, to, func(target place) (nothing, error) { return nothing{}, move(source, target) })
	})
	return err
}
