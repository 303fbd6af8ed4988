package policies

import (
	"slices"
	"time"
)

// A File is a policy as people write it: in a file for --policy, or under a
// workflow's "policy" key. Unlike a [Policy], it knows which keys were left out.
type File struct {
	strict bool
	// Each list is nil when its key is absent, and empty when it grants nothing.
	read, write, net, env, modules []string
	secrets                        map[string][]string

	shell   *bool
	timeout time.Duration
	memory  Size
	limits  map[Limit]int64
}

// publicNet, among the hosts of a File, stands for the whole public internet.
const publicNet = "public"

// Extend returns base with the file's rights added and its bounds set, as the
// flags of the same names would do. An empty list takes that right away, and
// "base: strict" starts from [Strict].
func (f File) Extend(base Policy) Policy {
	if f.strict {
		base = withoutRights(base)
	}
	p := f.replace(base)
	extend := func(list *[]string, old, given []string) {
		if len(given) > 0 {
			*list = union(old, given)
		}
	}
	extend(&p.Read, base.Read, f.read)
	extend(&p.Write, base.Write, f.write)
	extend(&p.Env, base.Env, f.env)
	extend(&p.Modules, base.Modules, f.modules)
	if len(f.secrets) > 0 {
		for name, hosts := range base.Secrets {
			p = p.AllowSecret(name, hosts...)
		}
	}
	if len(f.modules) > 0 {
		p.Dependencies, p.OnlyDependencies = base.Dependencies, base.OnlyDependencies
	}
	return p
}

// Narrow returns p cut down to what the file names. A key that is absent
// changes nothing, and nothing is ever widened.
func (f File) Narrow(p Policy) Policy {
	wanted := p
	if f.strict {
		wanted = withoutRights(p)
	}
	if f.write != nil && f.read == nil {
		wanted = wanted.AllowRead(wanted.Write...) // giving up a write does not give up its read
	}
	if f.read != nil && f.write == nil {
		wanted.Write = commonPaths(wanted.Paths("").write, resolveAll("", f.read)) // a write would include reading
	}
	return p.Narrow(f.replace(wanted))
}

// withoutRights keeps p's bounds, and the rights of Strict.
func withoutRights(p Policy) Policy {
	strict := Strict()
	strict.Timeout, strict.Memory, strict.Limits = p.Timeout, p.Memory, p.Limits
	return strict
}

// replace returns p with each key of the file in place of p's own.
func (f File) replace(p Policy) Policy {
	set := func(list *[]string, given []string) {
		if given != nil {
			*list = given
		}
	}
	set(&p.Read, f.read)
	set(&p.Write, f.write)
	set(&p.Env, f.env)
	if f.secrets != nil {
		p.Secrets = f.secrets
	}
	if f.modules != nil {
		p.Modules, p.Dependencies, p.OnlyDependencies = f.modules, false, nil
	}
	if f.net != nil {
		p = p.DenyNet().AllowNet(filter(f.net, func(entry string) bool { return entry != publicNet })...)
		if slices.Contains(f.net, publicNet) {
			p.PublicNet = []string{AnyHost}
		}
	}
	if f.shell != nil {
		p.Shell = *f.shell
	}
	if f.timeout > 0 {
		p.Timeout = f.timeout
	}
	if f.memory > 0 {
		p.Memory = f.memory
	}
	for limit, value := range f.limits {
		p = p.WithLimit(limit, value)
	}
	return p
}
