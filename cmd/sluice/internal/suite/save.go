package suite

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/sandbox"
)

// A Draft is a recorded call that is to become a case.
type Draft struct {
	// Name is made fit for a file's.
	Name   string
	Script sandbox.Script
	// Imports holds the script's own modules, by absolute path.
	Imports map[string]string
	Record  *sandbox.Record
	// Want is nil where the right output is not known, and any success will do.
	Want *string
}

// Save writes a draft's files below dir, and returns their paths, the script's first.
// The script and its imports keep their places towards each other. It overwrites nothing.
func Save(dir string, draft Draft) ([]string, error) {
	files, script, err := draft.files(dir)
	if err != nil {
		return nil, err
	}
	neighbours, _ := os.ReadDir(filepath.Dir(script)) // as a rule it is not there yet
	for _, entry := range neighbours {
		if name := filepath.Base(stemOf(script)); stemOf(entry.Name()) == name || stemOf(stemOf(entry.Name())) == name {
			return nil, taken(filepath.Join(filepath.Dir(script), entry.Name()))
		}
	}
	for path, text := range files {
		if there, err := os.ReadFile(path); err == nil && string(there) == text {
			delete(files, path) // an import that another saved case shares
		} else if err == nil {
			return nil, taken(path)
		}
	}
	paths := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(path string) bool { return path == script })
	paths = slices.Insert(paths, 0, script)
	for i, path := range paths {
		if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
			err = create(path, files[path])
		}
		if err != nil {
			for _, written := range paths[:i] {
				_ = os.Remove(written) // the first error is the one to tell
			}
			return nil, fmt.Errorf("saving the test: %w", err)
		}
	}
	return paths, nil
}

func taken(path string) error {
	return fmt.Errorf("%s exists already, so nothing was saved: give --save-test another folder", path)
}

func (d Draft) files(dir string) (files map[string]string, script string, err error) {
	root := d.Script.Dir
	for path := range d.Imports {
		for !filepath.IsLocal(relative(root, path)) {
			if root == filepath.Dir(root) {
				return nil, "", fmt.Errorf("the import %s has no folder in common with the script", path)
			}
			root = filepath.Dir(root)
		}
	}
	files = map[string]string{}
	for path, source := range d.Imports {
		files[filepath.Join(dir, relative(root, path))] = source
	}
	name := strings.Trim(regexp.MustCompile(`[^\pL\pN_]+`).ReplaceAllString(d.Name, "-"), "-")
	if name == "" {
		name = "task"
	}
	name = filepath.Join(dir, relative(root, d.Script.Dir), fmt.Sprintf("%.50s", name))
	for slices.ContainsFunc(slices.Collect(maps.Keys(files)), func(path string) bool { return stemOf(path) == name }) {
		name += "-task"
	}
	extensions := map[sandbox.Language]string{sandbox.JavaScript: ".js", sandbox.TypeScript: ".ts", sandbox.Python: ".py", sandbox.Wasm: ".wasm"}
	script = name + extensions[d.Script.Language]

	var record bytes.Buffer
	data, err := d.Record.Encode(nil)
	if err == nil {
		err = json.Indent(&record, data, "", "  ") // for whoever reviews what it holds
	}
	files[script], files[name+recordSuffix] = d.Script.Source, record.String()+"\n"
	if d.Want != nil {
		files[name+wantSuffix] = *d.Want
	}
	return files, script, err
}

// relative returns "" where there is no way from base to path.
func relative(base, path string) string {
	way, _ := filepath.Rel(base, path)
	return way
}
