package document

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
	"github.com/sluice-run/sluice/sandbox/userfile"
)

// scriptShare is by how much less a file counts when it is named again. Its tasks
// share it, in memory and in the history, and only Temporal sends it with each.
const scriptShare = 16

type scriptKey struct {
	path     string
	language sandbox.Language
}

// Script reads the lambda file that a key names, relative to the workflow. With
// no language given, the extension tells it, and else it is JavaScript. The
// result is nil if the key is absent or the file cannot be read.
func (f Fields) Script(key string, language sandbox.Language) *sandbox.Script {
	path := f.Text(key)
	if path == "" {
		return nil
	}
	if language == "" {
		var known bool
		if language, known = runtimes.LanguageOf(path); !known {
			language = sandbox.JavaScript
		}
	}
	if script := f.doc.scripts[scriptKey{path, language}]; script != nil {
		if !f.doc.Spend(f.Get(key), 0, len(script.Source)/scriptShare) {
			return nil
		}
		return script
	}
	data, dir, ok := f.ReadFile(key, f.Get(key))
	if !ok {
		return nil
	}
	script := &sandbox.Script{Language: language, Source: string(data), Name: path, Dir: dir}
	if language != sandbox.Wasm {
		script.Source = userfile.Text(data)
	}
	f.doc.scripts[scriptKey{path, language}] = script
	return script
}

// ReadFile reads the file that the workflow names under a key, and returns the
// folder where it really is. If it cannot, it records why.
func (f Fields) ReadFile(key string, path *Node) (data []byte, dir string, ok bool) {
	if f.doc.budget.exceeded || f.doc.problems.unlisted > 0 {
		return nil, "", false
	}
	data, dir, err := f.doc.readFile(path.Text)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // the message names the path, as it was written
	}
	if err == nil {
		return data, dir, f.doc.Spend(path, 0, len(data))
	}
	report := f.Errorf(path, "cannot read %s %q: %v", key, path.Text, err)
	if errors.Is(err, fs.ErrNotExist) && !f.doc.Confined && report.err != nil {
		report.Suggest(path.Text, f.doc.filesBeside(path.Text))
	}
	return nil, "", false
}

// filesBeside lists the folder of a path, as the workflow would name its entries.
func (d *Document) filesBeside(path string) (paths []string) {
	folder, _ := filepath.Split(path)
	resolved, _ := policies.ResolvePath(d.Dir, folder)
	entries, _ := os.ReadDir(resolved) // with none, there is nothing to suggest
	for _, entry := range entries {
		paths = append(paths, folder+entry.Name())
	}
	return paths
}

func (d *Document) readFile(path string) (data []byte, dir string, err error) {
	if filepath.IsAbs(path) {
		d.Files = append(d.Files, path)
	} else {
		d.Files = append(d.Files, filepath.Join(d.Dir, path))
	}
	resolved, err := policies.ResolvePath(d.Dir, path)
	if err != nil {
		return nil, "", err
	}
	if d.Confined {
		if err := d.Policy.Paths("").CheckRead(resolved); err != nil {
			return nil, "", err
		}
	}
	info, err := os.Stat(resolved)
	switch most := d.Policy.Max(policies.LimitScript); {
	case err != nil:
		return nil, "", err
	case !info.Mode().IsRegular():
		return nil, "", errors.New("it is not a plain file")
	case info.Size() > most:
		return nil, "", policies.LimitScript.Exceeded(most)
	}
	data, err = os.ReadFile(resolved)
	return data, filepath.Dir(resolved), err
}
