package modules

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript/internal/program"
)

// A packed is a file of a package that the host has sent, perhaps ahead of need.
type packed struct {
	runtimes.Module
	code []byte
	pack []runtimes.Module // what its links point into
}

// resolve returns the real path of a file, or the name of a built-in.
func (l *Loader) resolve(specifier, dir string) string {
	if isBuiltin(specifier) {
		return specifier
	}
	key := [2]string{dir, specifier}
	path, ok := l.resolved[key]
	if !ok {
		path = l.r.Ask(runtimes.Request{Op: runtimes.OpResolve, Name: specifier, From: dir}).Name
		if strings.HasPrefix(specifier, "#") && !filepath.IsAbs(path) {
			path = l.resolve(path, dir)
		}
		l.resolved[key] = path
	}
	return path
}

// source returns what the file at a real path holds.
func (l *Loader) source(path string) program.Source {
	language, _ := runtimes.LanguageOf(path)
	source := program.Source{Path: path, Role: program.Package, Types: language == runtimes.TypeScript}
	file, ok := l.packed[path]
	if !ok {
		reply := l.r.Ask(runtimes.Request{Op: runtimes.OpModule, Name: path})
		if len(reply.Modules) == 0 {
			if !slices.Contains(strings.Split(filepath.ToSlash(path), "/"), "node_modules") {
				source.Role = program.Module
			}
			source.Text = string(reply.Data)
			return source
		}
		l.unpack(reply)
		file = l.packed[reply.Modules[0].Path]
	}
	dir := filepath.Dir(path)
	for specifier, index := range file.Links {
		l.resolved[[2]string{dir, specifier}] = file.pack[index].Path
	}
	source.Text, source.Types = string(file.code), source.Types && !file.Lowered
	return source
}

func (l *Loader) unpack(reply runtimes.Reply) {
	if l.packed == nil {
		l.packed = map[string]packed{}
	}
	code := reply.Data
	for _, module := range reply.Modules {
		l.packed[module.Path] = packed{Module: module, code: code[:module.Size], pack: reply.Modules}
		code = code[module.Size:]
	}
}
