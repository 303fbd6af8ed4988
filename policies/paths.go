package policies

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

// maxLinks is how many links one path may pass through, as on Linux.
const maxLinks = 40

// maxPath returns the longest path that the system takes. The work of resolving one grows with its square.
func maxPath() int {
	if runtime.GOOS == "windows" {
		return 32 << 10
	}
	return 4 << 10
}

const separator = string(filepath.Separator)

// ResolvePath returns where a path leads: absolute, and free of links and "..".
// A relative path starts at dir, and an empty dir is the working directory.
//
// The path need not exist. What is missing of it is kept as written, and a link
// to something missing is followed, since a write would create its target.
func ResolvePath(dir, path string) (string, error) {
	if len(path) > maxPath() {
		return "", &fs.PathError{Op: "resolve", Path: path, Err: syscall.ENAMETOOLONG}
	}
	if !filepath.IsAbs(path) {
		base, err := filepath.Abs(dir)
		if err != nil {
			return "", err
		}
		if filepath.VolumeName(path) == "" && path != "" && os.IsPathSeparator(path[0]) {
			base = filepath.VolumeName(base) // Windows: rooted, on the current drive
		}
		// Not filepath.Join, which would drop "link/.." without following the link.
		path = base + separator + path
	}
	at, rest := splitRoot(path)
	for links := 0; len(rest) > 0; {
		next := filepath.Join(at, rest[0])
		rest = rest[1:]
		target, err := os.Readlink(next)
		if err != nil { // no link, or nothing at all: whoever opens it hears why
			at = next
			continue
		}
		if links++; links > maxLinks {
			return "", &fs.PathError{Op: "resolve", Path: path, Err: syscall.ELOOP}
		}
		root, parts := splitRoot(target)
		if filepath.IsAbs(target) {
			at = root
		}
		rest = append(parts, rest...)
	}
	return at, nil
}

func splitRoot(path string) (root string, parts []string) {
	volume := filepath.VolumeName(path)
	parts = strings.FieldsFunc(path[len(volume):], func(r rune) bool { return r == '/' || r == filepath.Separator })
	return volume + separator, parts
}

// Paths is a policy's file rights, with each granted path resolved.
type Paths struct {
	read, write []string
}

// Paths resolves the paths that p grants. Relative ones start at dir.
func (p Policy) Paths(dir string) Paths {
	write := resolveAll(dir, p.Write)
	return Paths{read: append(resolveAll(dir, p.Read), write...), write: write}
}

// resolveAll leaves out what cannot be resolved, and the empty path, which
// would otherwise grant dir by accident.
func resolveAll(dir string, paths []string) []string {
	var all []string
	for _, path := range paths {
		if real, err := ResolvePath(dir, path); err == nil && path != "" {
			all = append(all, real)
		}
	}
	return all
}

// CheckRead returns a *Refusal unless a path from [ResolvePath] may be read.
func (p Paths) CheckRead(path string) error {
	if covered(p.read, path) {
		return nil
	}
	return refuse("Read operations blocked: "+path, "--allow-read", grantFor(path))
}

// CheckWrite returns a *Refusal unless a path from [ResolvePath] may be written.
func (p Paths) CheckWrite(path string) error {
	if covered(p.write, path) {
		return nil
	}
	return refuse("Write operations blocked: "+path, "--allow-write", grantFor(path))
}

// Outermost returns the outermost granted folder that holds a path, or else the path
// itself. A lambda can change nothing above it.
func (p Paths) Outermost(path string) string {
	top := path
	for _, grant := range p.read {
		if _, ok := below(grant, top); ok {
			top = grant
		}
	}
	return top
}

// grantFor suggests the folder of a file, or the path itself where that would
// not do: for a folder, a hidden entry, or a file directly under the root.
func grantFor(path string) string {
	folder := filepath.Dir(path)
	info, err := os.Stat(path)
	if (err == nil && info.IsDir()) || errors.Is(err, fs.ErrPermission) || isHidden(filepath.Base(path)) || folder == filepath.Dir(folder) {
		return path
	}
	return folder
}

func covered(grants []string, path string) bool {
	return slices.ContainsFunc(grants, func(grant string) bool { return covers(grant, path) })
}

// covers reports whether path is the grant, or lies below it with no hidden
// part between. /proc counts as hidden: it would show the host's environment.
func covers(grant, path string) bool {
	if path == grant {
		return true
	}
	rest, ok := below(grant, path)
	parts := strings.Split(rest, separator)
	return ok && !slices.ContainsFunc(parts, isHidden) && (grant != "/" || parts[0] != "proc")
}

func below(folder, path string) (rest string, ok bool) {
	return strings.CutPrefix(path, strings.TrimSuffix(folder, separator)+separator)
}

func isHidden(name string) bool {
	return strings.HasPrefix(name, ".") || (runtime.GOOS == "windows" && isShortName(name))
}

// isShortName reports whether a name has the form of the second name that
// Windows gives a file, which drops a leading dot: ENV~1 opens .env.
func isShortName(name string) bool {
	stem, _, _ := strings.Cut(strings.TrimRight(name, " "), ".")
	start := strings.TrimRight(stem, "0123456789")
	return start != stem && strings.HasSuffix(start, "~")
}

// commonPaths returns the grants that cover exactly what both lists cover.
func commonPaths(a, b []string) []string {
	return union(
		filter(a, func(path string) bool { return covered(b, path) }),
		filter(b, func(path string) bool { return covered(a, path) }))
}
