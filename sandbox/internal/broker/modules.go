package broker

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/npm"
)

// modules is what a call may load: the files that it may read, and those of the
// packages that it has reached by name. It is the npm.Files of that much.
type modules struct {
	b *Broker

	mu       sync.Mutex            // held for a whole request
	admitted map[string]*installed // by real folder
	project  *npm.Manifest         // the one nearest the script, once it is needed
}

func (b *Broker) resolveModule(request runtimes.Request) (runtimes.Reply, error) {
	m := &b.modules
	m.mu.Lock()
	defer m.mu.Unlock()
	path, err := m.resolve(request.Name, request.From)
	if path == "" && err == nil {
		err = notFound(request.Name)
	}
	return runtimes.Reply{Name: path}, err
}

func (b *Broker) readModule(ctx context.Context, request runtimes.Request) (runtimes.Reply, error) {
	m := &b.modules
	m.mu.Lock()
	defer m.mu.Unlock()
	path, err := m.loadable(request.Name)
	if err != nil {
		return runtimes.Reply{}, err
	}
	if npm.IsAddOn(path) {
		return runtimes.Reply{}, addOnRefusal(path)
	}
	if owner := m.owner(path); owner != nil {
		return m.pack(ctx, owner, path)
	}
	data, err := m.Read(path)
	if language, _ := runtimes.LanguageOf(path); language != runtimes.Python && !utf8.Valid(data) { // Python says so itself
		m.b.warn(errors.New(path + ": this is not UTF-8 text; save the file as UTF-8"))
	}
	return runtimes.Reply{Data: data}, err
}

// resolve finds the file that a specifier names, as require does, or returns "".
func (m *modules) resolve(specifier, from string) (string, error) {
	if npm.IsPath(specifier) {
		return m.resolvePath(specifier, from)
	}
	dir, err := m.loadable(from)
	if err != nil { // the script's folder is the one that a lambda may be in and not read
		if dir, err = m.b.resolve(m.b.config.ScriptDir, followLink); err != nil {
			return "", err
		}
	}
	if strings.HasPrefix(specifier, "#") {
		return m.resolveImport(specifier, dir)
	}
	return m.resolvePackage(specifier, dir)
}

func (m *modules) resolvePath(specifier, dir string) (string, error) {
	if path, err := npm.ResolvePath(m, dir, specifier); path != "" || err != nil {
		return path, err
	}
	if !filepath.IsAbs(specifier) {
		specifier = filepath.Join(dir, specifier)
	}
	_, err := m.loadable(specifier)
	return "", err
}

// resolveExact is for the targets in a package.json, to which no extension is added.
func (m *modules) resolveExact(target string) (string, error) {
	if path, isDir := m.Find(target); path != "" && !isDir {
		return path, nil
	}
	_, err := m.loadable(target)
	return "", err
}

func (m *modules) resolveImport(specifier, dir string) (string, error) {
	scope, err := npm.NearestManifest(m, dir)
	if scope == nil && err == nil {
		scope, err = m.projectManifest()
	}
	if err != nil {
		return "", err
	}
	target, err := scope.Import(specifier)
	if !filepath.IsAbs(target) {
		return target, err
	}
	return m.resolveExact(target)
}

// loadable returns where a path leads, or the refusal to load what is there.
func (m *modules) loadable(name string) (string, error) {
	path, err := m.b.resolve(name, followLink)
	if err != nil || m.owner(path) != nil {
		return path, err
	}
	return path, m.b.checkRead(path)
}

func (m *modules) Find(name string) (real string, isDir bool) {
	path, err := m.loadable(name)
	if err != nil {
		return "", false
	}
	return m.find(path)
}

func (m *modules) find(path string) (real string, isDir bool) {
	info, err := at(m.b, path, place.lstat)
	if err != nil {
		return "", false
	}
	return path, info.IsDir()
}

func (m *modules) Read(real string) ([]byte, error) {
	data, err := m.b.readFile(real, 0, math.MaxInt64, policies.LimitScript)
	return []byte(DecodeText(data)), err
}

func notFound(specifier string) *runtimes.Error {
	return &runtimes.Error{Kind: runtimes.KindException, Code: "MODULE_NOT_FOUND", Message: "Cannot find module '" + specifier + "'"}
}

func addOnRefusal(name string) *runtimes.Error {
	refusal := runtimes.Errorf(runtimes.KindDenied, "Module %q is blocked: a native add-on is machine code for Node, which cannot run in the sandbox", name)
	refusal.Code = "ERR_DLOPEN_DISABLED"
	return refusal.WithHint("use a package written in JavaScript, or run this one in a shell step")
}
