package broker

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/sluice-run/sluice/policies"
)

// maxPath is Linux's PATH_MAX.
const maxPath = 4096

// errSwapped means that a part of a path became a link after the path was judged.
var errSwapped = syscall.ELOOP

// A linkRule says whether a path that ends in a link means the link or its target.
type linkRule bool

const (
	followLink linkRule = true
	keepLink   linkRule = false
)

// resolve returns where a lambda's path leads, which is what the policy judges.
func (b *Broker) resolve(name string, rule linkRule) (string, error) {
	switch {
	case name == "":
		return "", syscall.ENOENT
	case len(name) > maxPath:
		return "", syscall.ENAMETOOLONG
	}
	folder, last := filepath.Split(name)
	if rule == followLink || last == "" || last == "." || last == ".." {
		return policies.ResolvePath(b.config.Dir, name)
	}
	folder, err := policies.ResolvePath(b.config.Dir, folder)
	return filepath.Join(folder, last), err
}

func (b *Broker) readable(name string, rule linkRule) (string, error) {
	path, err := b.resolve(name, rule)
	if err != nil {
		return "", err
	}
	return path, b.checkRead(path)
}

func (b *Broker) writable(name string, rule linkRule) (string, error) {
	path, err := b.resolve(name, rule)
	if err != nil {
		return "", err
	}
	if err := b.paths().CheckWrite(path); err != nil {
		return "", err
	}
	return path, b.checkSeal(path, false)
}

// A place is a name in a folder that is held open, so that it stays the place
// that was judged whatever happens to the path meanwhile.
type place struct {
	folder *os.Root
	name   string
}

// at calls do with the place of a resolved path. From the granted folder down,
// it follows no link: os.Root alone would follow one to a hidden file beside it.
func at[T any](b *Broker, path string, do func(place) (T, error)) (result T, err error) {
	parent := filepath.Dir(path)
	top := b.paths().Outermost(parent)
	// The separator makes the system refuse what is no folder. Opening a pipe would wait for ever.
	folder, err := os.OpenRoot(strings.TrimSuffix(top, string(filepath.Separator)) + string(filepath.Separator))
	if err != nil {
		return result, err
	}
	for name := range strings.FieldsFuncSeq(parent[len(top):], func(r rune) bool { return r == filepath.Separator }) {
		next, err := place{folder, name}.enter()
		folder.Close()
		if err != nil {
			return result, err
		}
		folder = next
	}
	defer folder.Close()
	if path == parent {
		return do(place{folder, "."})
	}
	return do(place{folder, filepath.Base(path)})
}

func (p place) lstat() (fs.FileInfo, error) { return p.folder.Lstat(p.name) }

// enter opens the folder at p.
func (p place) enter() (*os.Root, error) {
	seen, err := p.lstat()
	if err != nil {
		return nil, err
	}
	if !seen.IsDir() {
		return nil, syscall.ENOTDIR
	}
	folder, err := p.folder.OpenRoot(p.name)
	if err != nil {
		return nil, err
	}
	if opened, err := folder.Stat("."); err != nil || !os.SameFile(seen, opened) {
		folder.Close()
		return nil, errSwapped
	}
	return folder, nil
}

// open opens the plain file at p. Of the flags, os.O_TRUNC is not for use:
// it would act before the file is known to be the right one.
func (p place) open(flags int, mode fs.FileMode) (*os.File, fs.FileInfo, error) {
	// Another writer may create or replace the file between the two looks.
	const tries = 5
	var err error
	for range tries {
		var file *os.File
		var info fs.FileInfo
		if file, info, err = p.tryOpen(flags, mode); !errors.Is(err, errSwapped) {
			return file, info, err
		}
	}
	return nil, nil, err
}

func (p place) tryOpen(flags int, mode fs.FileMode) (*os.File, fs.FileInfo, error) {
	exclusive := flags&os.O_EXCL != 0
	seen, err := p.lstat()
	switch {
	case errors.Is(err, fs.ErrNotExist) && flags&os.O_CREATE != 0:
		flags |= os.O_EXCL // which follows no link
	case err != nil:
		return nil, nil, err
	case exclusive:
		return nil, nil, syscall.EEXIST
	case seen.IsDir():
		return nil, nil, syscall.EISDIR
	case seen.Mode()&fs.ModeSymlink != 0:
		return nil, nil, errSwapped
	case !seen.Mode().IsRegular():
		return nil, nil, &policies.Refusal{Reason: "Only plain files can be opened, not devices, pipes or sockets: " + p.name}
	default:
		flags &^= os.O_CREATE
	}
	file, err := p.folder.OpenFile(p.name, flags|syscall.O_NONBLOCK, mode)
	if errors.Is(err, fs.ErrExist) && !exclusive {
		return nil, nil, errSwapped
	} else if err != nil {
		return nil, nil, err
	}
	opened, err := file.Stat()
	if err != nil || (seen != nil && !os.SameFile(seen, opened)) {
		file.Close()
		return nil, nil, errSwapped
	}
	return file, opened, nil
}

// list returns the entries of the folder at p, sorted by name.
func (p place) list() ([]fs.DirEntry, error) {
	folder, err := p.enter()
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return fs.ReadDir(folder.FS(), ".")
}
