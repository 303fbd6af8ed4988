package npm

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/runtimes"
)

// fullPack is the size past which a pack takes no further file. Those left out load when they are required.
const fullPack = 16 << 20

// A Pack is one file of a package, and the other files of that package which
// it requires by name, directly or not. It does not depend on any policy.
type Pack struct {
	// Modules has the entry point first.
	Modules []runtimes.Module
	// Code is that of each module in turn.
	Code []byte `json:"-"`
	// Packages names the other packages that the modules require.
	Packages []string

	// Maker is the stamp of the program that lowered the code.
	Maker stamp
	// Seen holds each path that was looked at, also in vain.
	Seen map[string]stamp

	// unsure marks a pack that serves one call, and is not kept.
	unsure bool
}

// Lowered is what a worker makes of one file.
type Lowered struct {
	// Code is empty if the file is to be used as it is.
	Code string `json:"code,omitempty"`
	// Requires lists the specifiers that it requires or imports as literals.
	Requires []string `json:"requires,omitempty"`
}

// A Lowerer parses a file in a worker that has run no lambda.
type Lowerer func(ctx context.Context, path string, text []byte) (Lowered, error)

// current reports whether making the pack again would give the same.
func (p *Pack) current() bool {
	for path, seen := range p.Seen {
		if stampOf(path) != seen {
			return false
		}
	}
	return true
}

// A packer is the Files of one package. It notes all that it looks at.
type packer struct {
	Files
	root  string
	pack  *Pack
	index map[string]int // of each module, by its path
}

func makePack(ctx context.Context, files Files, lower Lowerer, root, entry string) (*Pack, error) {
	pack := &Pack{Seen: map[string]stamp{}}
	p := &packer{Files: files, root: root, pack: pack, index: map[string]int{}}
	var texts [][]byte
	size := 0
	add := func(path string) error {
		p.note(path)
		text, err := p.Read(path)
		if err == nil {
			p.index[path] = len(texts)
			pack.Modules, texts = append(pack.Modules, runtimes.Module{Path: path}), append(texts, text)
			size += len(text)
		}
		return err
	}
	if err := add(entry); err != nil {
		return nil, err
	}
	for i := 0; i < len(texts); i++ {
		module, code := pack.Modules[i], texts[i]
		lowered := p.lower(ctx, lower, module.Path, code)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if lowered.Code != "" {
			module.Lowered, code = true, []byte(lowered.Code)
		}
		module.Size, module.Links = len(code), map[string]int{}
		for _, specifier := range lowered.Requires {
			path := p.follow(filepath.Dir(module.Path), specifier)
			if _, packed := p.index[path]; packed || path != "" && size < fullPack && add(path) == nil {
				module.Links[specifier] = p.index[path]
			}
		}
		pack.Modules[i], pack.Code = module, append(pack.Code, code...)
	}
	return pack, nil
}

// lower passes over a file that defeats the parser: the lambda may never require it.
func (p *packer) lower(ctx context.Context, lower Lowerer, path string, text []byte) Lowered {
	if strings.EqualFold(filepath.Ext(path), ".json") {
		return Lowered{}
	}
	lowered, err := lower(ctx, path, text)
	p.pack.unsure = p.pack.unsure || err != nil
	return lowered
}

// follow returns the file of this package that a specifier names, or "" for
// one that the broker has to judge when it is required.
func (p *packer) follow(dir, specifier string) string {
	if !IsPath(specifier) {
		if name, _ := Split(specifier); name != "" && !slices.Contains(p.pack.Packages, name) {
			p.pack.Packages = append(p.pack.Packages, name)
		}
		return ""
	}
	if path, err := ResolvePath(p, dir, specifier); err == nil && !IsAddOn(path) {
		return path
	}
	return ""
}

func (p *packer) Find(path string) (real string, isDir bool) {
	if !Owns(p.root, path) {
		return "", false
	}
	p.note(path)
	if real, isDir = p.Files.Find(path); !Owns(p.root, real) {
		return "", false
	}
	return real, isDir
}

func (p *packer) Read(real string) ([]byte, error) {
	text, err := p.Files.Read(real)
	p.pack.unsure = p.pack.unsure || err != nil
	return text, err
}

// note comes before any use of a path, so that a change in between makes the pack stale.
func (p *packer) note(path string) {
	if _, ok := p.pack.Seen[path]; !ok {
		seen := stampOf(path)
		p.pack.Seen[path] = seen
		p.pack.unsure = p.pack.unsure || seen.recent()
	}
}

// IsAddOn reports whether a file is a native add-on.
func IsAddOn(path string) bool { return filepath.Ext(path) == ".node" }

// LoadsAddOns reports whether a package's one job is to find another's native add-on.
func LoadsAddOns(name string) bool {
	switch name {
	case "bindings", "node-gyp-build", "node-gyp-build-optional-packages", "node-pre-gyp", "@mapbox/node-pre-gyp":
		return true
	}
	return false
}
