package broker

import (
	"io/fs"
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
			if err = walk(p, path, b.checkRemoval); err == nil {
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

// checkRemoval refuses an entry that may not be written, such as .git.
func (b *Broker) checkRemoval(path string, _ fs.FileMode) error {
	if private := b.privateFolder(); private != "" && holds(private, path) {
		return refusePrivate(private)
	}
	return b.paths().CheckWrite(path)
}

// checkMove also refuses a link: moved onto a granted path, it would redirect the grant.
func (b *Broker) checkMove(path string, mode fs.FileMode) error {
	if mode&fs.ModeSymlink != 0 {
		return &policies.Refusal{Reason: "Write operations blocked: a link cannot be moved: " + path}
	}
	return b.checkRemoval(path, mode)
}

// walk checks the folder at p, whose path is given, and all that it holds.
func walk(p place, path string, check func(path string, mode fs.FileMode) error) error {
	folder, err := p.enter()
	if err != nil {
		return err
	}
	defer folder.Close()
	return fs.WalkDir(folder.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return check(filepath.Join(path, name), entry.Type())
	})
}

func (b *Broker) rename(request runtimes.Request) error {
	from, err := b.writable(request.Name, keepLink)
	if err != nil {
		return err
	}
	to, err := b.writable(request.To, keepLink)
	if err == nil {
		err = b.checkSeal(to, true)
	}
	if err != nil {
		return err
	}
	_, err = at(b, from, func(source place) (nothing, error) {
		info, err := source.lstat()
		switch {
		case err != nil:
		case info.IsDir():
			err = walk(source, from, b.checkMove)
		default:
			err = b.checkMove(from, info.Mode())
		}
		if err != nil {
			return nothing{}, err
		}
		return at(b, to, func(target place) (nothing, error) { return nothing{}, move(source, target) })
	})
	return err
}
