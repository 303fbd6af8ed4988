package npm

import (
	"bytes"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
)

// A Manifest is a package.json.
type Manifest struct {
	// Dir is the folder that holds it.
	Dir string `json:"-"`

	Name    string          `json:"name"`
	Main    string          `json:"main"`
	Exports json.RawMessage `json:"exports"`
	Imports json.RawMessage `json:"imports"`

	Dependencies names `json:"dependencies"`
	Optional     names `json:"optionalDependencies"`
	Peer         names `json:"peerDependencies"`
	OptionalPeer names `json:"peerDependenciesMeta"`
	Dev          names `json:"devDependencies"`

	subpaths map[string]json.RawMessage // Exports, once decoded
}

type names map[string]json.RawMessage

// ReadManifest returns the package.json in dir, or nil if there is none.
func ReadManifest(files Files, dir string) (*Manifest, error) {
	manifest := &Manifest{Dir: dir}
	real, isDir := files.Find(manifest.Path())
	if real == "" || isDir {
		return nil, nil
	}
	data, err := files.Read(real)
	if err != nil {
		return nil, err
	}
	// A field of the wrong type, such as "main": false, counts as absent.
	err = json.Unmarshal(data, manifest)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
		return nil, failure("ERR_INVALID_PACKAGE_CONFIG", "Invalid package config %s: line %d is not valid JSON", manifest.Path(), line)
	}
	return manifest, nil
}

// NearestManifest returns the package.json that governs dir, or nil if there is none.
func NearestManifest(files Files, dir string) (*Manifest, error) {
	for ; filepath.Base(dir) != "node_modules"; dir = filepath.Dir(dir) {
		if manifest, err := ReadManifest(files, dir); manifest != nil || err != nil || dir == filepath.Dir(dir) {
			return manifest, err
		}
	}
	return nil, nil
}

// Path returns the name of the file.
func (m *Manifest) Path() string { return filepath.Join(m.Dir, "package.json") }

// Needs reports whether the package depends on another once it is installed.
func (m *Manifest) Needs(name string) bool {
	return m != nil && slices.ContainsFunc([]names{m.Dependencies, m.Optional, m.Peer, m.OptionalPeer},
		func(list names) bool { return list[name] != nil })
}

// Declares reports whether name is a dependency of any sort.
func (m *Manifest) Declares(name string) bool {
	return m != nil && (m.Needs(name) || m.Dev[name] != nil)
}

// HasExports reports whether the package lists its entry points, and so hides its other files.
func (m *Manifest) HasExports() bool {
	return m != nil && m.Exports != nil && string(m.Exports) != "null"
}
