package broker

import (
	"math"
	"path/filepath"
	"strings"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

// resolveModule finds the file that a specifier names, as require does.
func (b *Broker) resolveModule(request runtimes.Request) (runtimes.Reply, error) {
	name := request.Name
	if !filepath.IsAbs(name) {
		if name != "." && name != ".." && !strings.HasPrefix(name, "./") && !strings.HasPrefix(name, "../") {
			return runtimes.Reply{}, b.config.Policy.CheckModule(name, false)
		}
		name = filepath.Join(request.From, name)
	}
	candidates := []string{name}
	for _, stem := range []string{name, filepath.Join(name, "index")} {
		for _, extension := range []string{".js", ".json", ".ts", ".mjs", ".cjs"} {
			candidates = append(candidates, stem+extension)
		}
	}
	if stem, ok := strings.CutSuffix(name, ".js"); ok { // TypeScript names a file by what it will become
		candidates = append(candidates, stem+".ts")
	}
	var refusal error
	for _, candidate := range candidates {
		path, err := b.readable(candidate, followLink)
		if err != nil {
			if candidate == name {
				refusal = err
			}
		} else if info, err := at(b, path, place.lstat); err == nil && !info.IsDir() {
			return runtimes.Reply{Name: path}, nil
		}
	}
	if refusal != nil {
		return runtimes.Reply{}, refusal
	}
	return runtimes.Reply{}, &runtimes.Error{Kind: runtimes.KindException, Code: "MODULE_NOT_FOUND", Message: "Cannot find module '" + request.Name + "'"}
}

func (b *Broker) readModule(request runtimes.Request) (runtimes.Reply, error) {
	path, err := b.readable(request.Name, followLink)
	if err != nil {
		return runtimes.Reply{}, err
	}
	data, err := b.readFile(path, 0, math.MaxInt64, policies.LimitScript)
	return runtimes.Reply{Data: data}, err
}
