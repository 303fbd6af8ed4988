package cpython

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Readable returns what the kernel must let the interpreter read: the files and
// folders in whole, and the folders in listed by their names alone.
//
// That is the standard library without site-packages, shared libraries, and zone
// and locale data. Once a package is admitted, site-packages is in it too: what a package
// imports in turn is known only as it runs (pandas loads openpyxl to read a workbook).
func (in *Interpreter) Readable() (whole, listed []string) {
	whole = slices.Concat([]string{in.Path, "/etc/ld.so.cache", "/etc/localtime", "/usr/lib/locale"}, in.zoneFolders(), in.packageRoots())
	for _, folder := range in.library {
		whole = append(whole, entries(folder, func(name string) bool { return !strings.HasSuffix(name, "-packages") })...)
	}
	for _, folder := range in.nativeFolders() {
		// Any other folder may hold a Python and its packages.
		if isMultiarch(folder) || folder == nixStore {
			whole = append(whole, folder)
		} else {
			whole = append(whole, entries(folder, func(name string) bool { return strings.Contains(name, ".so") })...)
		}
	}
	return whole, slices.Concat(in.library, in.importRoots())
}

// nixStore is where Nix keeps each library in a folder of its own, all readable by everyone.
const nixStore = "/nix/store"

// isMultiarch knows a folder such as /usr/lib/x86_64-linux-gnu, which Debian keeps for shared libraries alone.
func isMultiarch(folder string) bool { return strings.Contains(filepath.Base(folder), "-linux-") }

func (in *Interpreter) nativeFolders() []string {
	folders := slices.Concat(in.native, []string{"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib"})
	for _, folder := range in.native {
		// Where /lib is no link into /usr, the interpreter may have loaded from only one of the two.
		if isMultiarch(folder) {
			folders = append(folders, "/lib/"+filepath.Base(folder), "/usr/lib/"+filepath.Base(folder))
		}
	}
	if strings.HasPrefix(in.Path, nixStore+"/") {
		folders = append(folders, nixStore)
	}
	for i, folder := range folders {
		if real, err := filepath.EvalSymlinks(folder); err == nil {
			folders[i] = real
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// HasPackages reports whether any of the modules is an installed package.
func (in *Interpreter) HasPackages() bool { return len(in.packages) > 0 }

// importRoots returns what follows the standard library in sys.path.
func (in *Interpreter) importRoots() []string {
	if !in.HasPackages() {
		return nil
	}
	return in.sites
}

func (in *Interpreter) packageRoots() []string { return slices.Concat(in.importRoots(), in.packages) }

// zoneFolders are those of zoneinfo's default search path.
func (in *Interpreter) zoneFolders() []string {
	return slices.Concat(in.zones, []string{"/usr/share/zoneinfo", "/usr/lib/zoneinfo", "/usr/share/lib/zoneinfo", "/etc/zoneinfo"})
}

func entries(folder string, keep func(name string) bool) []string {
	all, _ := os.ReadDir(folder) // a system has only some of the usual folders
	var kept []string
	for _, entry := range all {
		if keep(entry.Name()) {
			kept = append(kept, filepath.Join(folder, entry.Name()))
		}
	}
	return kept
}
