package sandbox

import (
	"path/filepath"
	"slices"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/npm"
	"github.com/sluice-run/sluice/sandbox/internal/tape"
)

// Rights returns the rights that the call used: each file, host, variable and
// package by name. What it was refused is not among them.
func (r *Record) Rights() policies.Policy {
	used := policies.Policy{Net: slices.Clone(r.hosts)}
	granted, paths := r.call.Policy, r.call.Policy.Paths(r.call.Dir)
	if r.call.Script.Language == Python && r.tape.Used&runtimes.UsedUnrecorded != 0 {
		used.Modules = slices.Clone(granted.Modules) // Python imports them with no request
	}
	note := func(list *[]string, name string, check func(string) error) {
		if path, err := policies.ResolvePath(r.call.Dir, name); err == nil && name != "" && check(path) == nil {
			*list = append(*list, path)
		}
	}
	for _, effect := range r.tape.Effects {
		switch request := effect.Request; {
		case effect.Error != nil && effect.Error.Kind == KindDenied, effect.Package:
		case request.Op == runtimes.OpFetch, request.Op == runtimes.OpFunc, request.Op == runtimes.OpEnvNames:
		case request.Op == runtimes.OpEnv && granted.Secrets[request.Name] != nil:
			used = used.AllowSecret(request.Name, granted.Secrets[request.Name]...)
		case request.Op == runtimes.OpEnv || request.Op == runtimes.OpExists:
			if effect.Reply.Found && request.Op == runtimes.OpEnv {
				used.Env = append(used.Env, request.Name)
			} else if effect.Reply.Found {
				note(&used.Read, request.Name, paths.CheckRead)
			}
		case request.Op == runtimes.OpResolve:
			if name, _ := npm.Split(request.Name); effect.Error == nil && !npm.IsPath(request.Name) && !r.inPackage(request.From) {
				used.Modules = append(used.Modules, name)
			} else if effect.Error == nil && !r.inPackage(effect.Reply.Name) {
				note(&used.Read, effect.Reply.Name, paths.CheckRead)
			}
		case tape.Observes(request.Op) && request.Op != runtimes.OpWritable:
			note(&used.Read, request.Name, paths.CheckRead)
		default:
			note(&used.Write, request.Name, paths.CheckWrite)
			note(&used.Write, request.To, paths.CheckWrite)
		}
	}
	for _, list := range []*[]string{&used.Read, &used.Write, &used.Env, &used.Modules} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	return used
}

// inPackage reports whether a path lies in a node_modules folder that the script itself is not in.
func (r *Record) inPackage(path string) bool {
	for ; path != filepath.Dir(path) && path != r.call.Script.Dir; path = filepath.Dir(path) {
		if filepath.Base(path) == "node_modules" {
			return true
		}
	}
	return false
}
