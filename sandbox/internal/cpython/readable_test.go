package cpython

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestReadableHasLibrariesAndNoPackages(t *testing.T) {
	lib, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	library := filepath.Join(lib, "python3")
	json, site := filepath.Join(library, "json"), filepath.Join(library, "site-packages")
	for _, folder := range []string{json, site, filepath.Join(lib, "libffi.so.8")} {
		if err := os.MkdirAll(folder, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	in := Interpreter{library: []string{library}, sites: []string{site}, native: []string{lib, "/lib/any-linux-gnu"}}
	whole, _ := in.Readable()
	for path, want := range map[string]bool{
		json: true, filepath.Join(lib, "libffi.so.8"): true, "/lib/any-linux-gnu": true, "/usr/lib/any-linux-gnu": true,
		site: false, library: false, lib: false,
	} {
		if slices.Contains(whole, path) != want {
			t.Errorf("%s is readable: %v", path, !want)
		}
	}
}
