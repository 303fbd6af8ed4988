package wasm

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/runtimes"
)

// usualRoots are the folders at the top of Linux and macOS.
const usualRoots = "bin dev etc home lib media mnt opt private proc root run srv sys tmp usr var Library Users Volumes"

// guestPath returns an absolute path as a guest spells it: C:\data is /C:/data.
func guestPath(hostPath string) string { return path.Join("/", filepath.ToSlash(hostPath)) }

// locate returns the host's name for a path below the guest's one mount, which is "/".
//
// Go joins a relative path to $PWD first. wasi-libc (C, Rust, Zig) starts in
// "/", and so sends the same for "a/b" and "/a/b". That is a guess to make, and
// never a right: the policy judges whichever file is meant.
func (f *fileSystem) locate(name string) string {
	name = strings.Trim(name, "/")
	absolute := name
	if filepath.VolumeName(name) == "" {
		absolute = path.Join("/", name)
	}
	if f.absolute || f.looksAbsolute(name, absolute) {
		return absolute
	}
	return filepath.Join(f.call.Dir, name)
}

func (f *fileSystem) looksAbsolute(name, absolute string) bool {
	exists := func(name string) bool {
		_, err := f.host.Do(f.ctx, runtimes.Request{Op: runtimes.OpStat, Name: name, NoFollow: true})
		return err == nil
	}
	first, _, nested := strings.Cut(name, "/")
	switch {
	case strings.HasPrefix("/"+name+"/", guestPath(f.call.Dir)+"/"):
		return true
	case !nested, exists(filepath.Join(f.call.Dir, first)):
		return false
	}
	return slices.Contains(strings.Fields(usualRoots), first) || exists(absolute) || exists(path.Dir(absolute))
}
