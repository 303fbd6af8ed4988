package cpython

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// behindPyenv returns the program that a pyenv shim would run, which saves a
// tenth of a second of shell scripts. Where that is not plain, the shim decides.
func behindPyenv(path string) string {
	shims, program := filepath.Split(path)
	root := filepath.Dir(filepath.Clean(shims))
	if filepath.Base(shims) != "shims" || os.Getenv("PYENV_DIR") != "" {
		return path
	}
	version := strings.TrimSpace(cmp.Or(os.Getenv("PYENV_VERSION"), pyenvVersionFile(root)))
	if !filepath.IsLocal(version) {
		return path
	}
	real, err := exec.LookPath(filepath.Join(root, "versions", version, "bin", program))
	if err != nil {
		return path
	}
	return real
}

// pyenvVersionFile returns the text of the nearest .python-version, or else of the global choice.
func pyenvVersionFile(root string) string {
	dir, err := os.Getwd()
	if err != nil {
		return ""
	}
	for below := ""; dir != below; below, dir = dir, filepath.Dir(dir) {
		if text, err := os.ReadFile(filepath.Join(dir, ".python-version")); err == nil {
			return string(text)
		}
	}
	text, _ := os.ReadFile(filepath.Join(root, "version"))
	return string(text)
}
