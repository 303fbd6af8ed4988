package broker

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/npm"
)

// installed is a package that a call may load.
type installed struct {
	name, root string
	manifest   *npm.Manifest   // nil if it has none
	requires   map[string]bool // the packages that its code names, be they declared or not
}

// owner returns the admitted package that a real path is part of, or nil.
func (m *modules) owner(path string) *installed {
	for dir := path; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if p := m.admitted[dir]; p != nil && npm.Owns(dir, path) {
			return p
		}
	}
	return nil
}

// resolvePackage finds a file by the name of its package, for code in the real folder dir.
func (m *modules) resolvePackage(specifier, dir string) (string, error) {
	name, subpath := npm.Split(specifier)
	if name == "" {
		return "", nil
	}
	parent := m.owner(dir)
	if parent != nil && npm.LoadsAddOns(name) {
		return "", addOnRefusal(parent.name)
	}
	project, err := m.projectManifest()
	if err != nil {
		return "", err
	}
	self := project
	if parent != nil {
		self = parent.manifest
	}
	if self.HasExports() && self.Name == name {
		return m.resolveExport(self, subpath)
	}

	refusal := m.b.config.Policy.CheckModule(name, project.Declares(name))
	if parent == nil && refusal != nil {
		return "", refusal
	}
	entry := npm.Installed(dir, name)
	switch {
	case entry == "" && parent != nil: // packages look for optional ones, and expect this code
		return "", notFound(specifier).WithHint("%s needs it: install it with npm install %s", parent.name, name)
	case entry == "" && project.Declares(name):
		return "", notFound(specifier).WithHint("install it with npm install, in %s", project.Dir)
	case entry == "":
		return "", notFound(specifier).WithHint("install it with npm install %s", name)
	case refusal != nil && !parent.manifest.Needs(name) && !parent.requires[name] && parent.name != name:
		return "", refusal
	}
	p, err := m.admit(name, entry)
	if err != nil {
		return "", err
	}
	if p.manifest.HasExports() {
		return m.resolveExport(p.manifest, subpath)
	}
	return m.resolvePath(subpath, p.root)
}

func (m *modules) resolveExport(manifest *npm.Manifest, subpath string) (string, error) {
	target, err := manifest.Export(subpath)
	if err != nil {
		return "", err
	}
	return m.resolveExact(target)
}

// admit opens the files of the package at an entry of node_modules to loading.
func (m *modules) admit(name, entry string) (*installed, error) {
	root, err := m.b.resolve(entry, followLink)
	if p := m.admitted[root]; p != nil || err != nil {
		return p, err
	}
	manifest, err := npm.ReadManifest(manifests{m}, root)
	if err != nil {
		return nil, err
	}
	// A link does not make a package of whatever folder it leads to.
	if manifest == nil && !strings.HasSuffix(filepath.ToSlash(root), "/node_modules/"+name) {
		return nil, notFound(name).WithHint("%s leads to a folder with no package.json", entry)
	}
	if m.admitted == nil {
		m.admitted = map[string]*installed{}
	}
	m.admitted[root] = &installed{name: name, root: root, manifest: manifest, requires: map[string]bool{}}
	return m.admitted[root], nil
}

// projectManifest returns the package.json nearest the script, or else an empty one.
func (m *modules) projectManifest() (*npm.Manifest, error) {
	if m.project != nil {
		return m.project, nil
	}
	dir, err := m.b.resolve(m.b.config.ScriptDir, followLink)
	if err != nil {
		return nil, err
	}
	manifest, err := npm.NearestManifest(manifests{m}, dir)
	if err == nil {
		m.project = cmp.Or(manifest, &npm.Manifest{Dir: dir})
	}
	return m.project, err
}

// manifests sees past the policy, for the package.json files that the broker
// reads in order to decide. The lambda is not given them.
type manifests struct{ *modules }

func (m manifests) Find(name string) (real string, isDir bool) {
	path, err := m.b.resolve(name, followLink)
	if err != nil {
		return "", false
	}
	return m.find(path)
}

// pack answers for a file of a package, with those that it will ask for next.
func (m *modules) pack(ctx context.Context, owner *installed, path string) (runtimes.Reply, error) {
	pack, err := m.b.config.Packs().Pack(ctx, m, m.b.config.Lower, owner.root, path)
	if err != nil {
		return runtimes.Reply{}, err
	}
	most := m.b.config.Policy.Max(policies.LimitScript)
	for _, module := range pack.Modules {
		if int64(module.Size) > most { // it was packed under a wider limit
			return runtimes.Reply{}, policies.LimitScript.Exceeded(most)
		}
	}
	for _, name := range pack.Packages {
		owner.requires[name] = true
	}
	return runtimes.Reply{Modules: pack.Modules, Data: pack.Code}, nil
}
