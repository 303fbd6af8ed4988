// Package npm finds modules by Node's rules, and packs the files of installed
// packages for workers. It decides no rights: it sees the disk through [Files].
package npm

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/sluice-run/sluice/runtimes"
)

// Files is as much of the disk as its user may see.
type Files interface {
	// Find returns where a path leads, or "" if that is missing or out of sight.
	Find(path string) (real string, isDir bool)
	// Read returns the content of a file that Find gave.
	Read(real string) ([]byte, error)
}

// IsPath reports whether a specifier names a file, and not a package.
func IsPath(specifier string) bool {
	first, _, _ := strings.Cut(filepath.ToSlash(specifier), "/")
	return first == "." || first == ".." || filepath.IsAbs(specifier)
}

// Split takes a specifier apart into a package's name and a subpath, which is
// "." or starts with "./". The name is empty if no package could have it.
func Split(specifier string) (name, subpath string) {
	count := 1
	if strings.HasPrefix(specifier, "@") {
		count = 2
	}
	parts := strings.SplitN(specifier, "/", count+1)
	if len(parts) < count {
		return "", ""
	}
	for _, part := range parts[:count] {
		if part == "" || part[0] == '.' || strings.ContainsAny(part, "\\:%#\x00") {
			return "", ""
		}
	}
	name = strings.Join(parts[:count], "/")
	return name, "." + specifier[len(name):]
}

// Installed returns the entry for a package in the nearest node_modules that has one, or "".
func Installed(dir, name string) string {
	for {
		path := filepath.Join(dir, "node_modules", name)
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			return path
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// Owns reports whether a real path is part of the package in root. Hidden
// entries are not, nor are the packages that are installed below it.
func Owns(root, path string) bool {
	const separator = string(filepath.Separator)
	rest, ok := strings.CutPrefix(path+separator, root+separator)
	if !ok || strings.HasPrefix(rest, "node_modules"+separator) {
		return false
	}
	for part := range strings.SplitSeq(rest, separator) {
		// Bundlers that keep their input's layout publish folders named .pnpm.
		if strings.HasPrefix(part, ".") && part != ".pnpm" {
			return false
		}
	}
	return true
}

// ResolvePath returns the real path of the file that a specifier names from
// dir, trying extensions and then a folder's entry point, or "" if there is none.
func ResolvePath(files Files, dir, specifier string) (string, error) {
	path := specifier
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if _, last := filepath.Split(specifier); last != "" && last != "." && last != ".." {
		if file := findFile(files, path); file != "" {
			return file, nil
		}
	}
	if _, isDir := files.Find(path); !isDir {
		return "", nil
	}
	manifest, err := ReadManifest(files, path)
	if err != nil {
		return "", err
	}
	if manifest != nil && manifest.Main != "" {
		main := filepath.Join(path, manifest.Main)
		for _, stem := range []string{main, filepath.Join(main, "index")} {
			if file := findFile(files, stem); file != "" {
				return file, nil
			}
		}
	}
	return findFile(files, filepath.Join(path, "index")), nil
}

func findFile(files Files, stem string) string {
	for _, extension := range []string{"", ".js", ".json", ".node", ".ts", ".mjs", ".cjs"} {
		if real, isDir := files.Find(stem + extension); real != "" && !isDir {
			return real
		}
	}
	// TypeScript names a file by what it will become.
	if extension := filepath.Ext(stem); extension == ".js" || extension == ".mjs" || extension == ".cjs" {
		if real, isDir := files.Find(strings.TrimSuffix(stem, "js") + "ts"); !isDir {
			return real
		}
	}
	return ""
}

func failure(code, format string, args ...any) *runtimes.Error {
	return &runtimes.Error{Kind: runtimes.KindException, Code: code, Message: fmt.Sprintf(format, args...)}
}
