package policies

import "slices"

// AllowRead returns p with the right to read these files and folders too.
func (p Policy) AllowRead(paths ...string) Policy {
	p.Read = union(p.Read, paths)
	return p
}

// AllowWrite returns p with the right to read and write these files and folders too.
func (p Policy) AllowWrite(paths ...string) Policy {
	p.Write = union(p.Write, paths)
	return p
}

// AllowNet returns p with the right to fetch from the hosts named, at private
// addresses too, in place of any right to the whole public internet.
func (p Policy) AllowNet(hosts ...string) Policy {
	if len(hosts) > 0 {
		p.Net = union(p.Net, hosts)
		p.PublicNet = filter(p.PublicNet, func(entry string) bool { return entry != AnyHost })
	}
	return p
}

// DenyNet returns p with no right to fetch.
func (p Policy) DenyNet() Policy {
	p.Net, p.PublicNet = nil, nil
	return p
}

// AllowEnv returns p with the right to read these environment variables too.
func (p Policy) AllowEnv(names ...string) Policy {
	p.Env = union(p.Env, names)
	return p
}

// AllowModule returns p with the right to import these packages too.
func (p Policy) AllowModule(names ...string) Policy {
	p.Modules = union(p.Modules, names)
	return p
}

// Widen returns p with the rights of other too, within the bounds of p.
func (p Policy) Widen(other Policy) Policy {
	p = p.AllowRead(other.Read...).AllowWrite(other.Write...).AllowEnv(other.Env...).AllowModule(other.Modules...)
	p.Net, p.PublicNet, p.Shell = union(p.Net, other.Net), union(p.PublicNet, other.PublicNet), p.Shell || other.Shell
	p.Dependencies, p.OnlyDependencies = p.Dependencies || other.Dependencies, union(p.OnlyDependencies, other.OnlyDependencies)
	for name, hosts := range other.Secrets {
		p = p.AllowSecret(name, hosts...)
	}
	return p
}

// CheckEnv returns a *Refusal unless the variable may be read, or is a secret
// whose placeholder may.
func (p Policy) CheckEnv(name string) error {
	if _, secret := p.Secrets[name]; secret || slices.Contains(p.Env, name) {
		return nil
	}
	return refuse("Environment variable blocked: "+name, "--allow-env", name)
}

// CheckShell returns a *Refusal unless commands may be run.
func (p Policy) CheckShell() error {
	if p.Shell {
		return nil
	}
	return &Refusal{Reason: "Commands are blocked, since no wall confines them", Fix: "allow them with --allow-shell"}
}

// union returns a new list, so that policies that share the old one stay as they are.
func union(list, more []string) []string {
	all := slices.Clone(list)
	for _, entry := range more {
		if !slices.Contains(all, entry) {
			all = append(all, entry)
		}
	}
	return all
}

func filter(list []string, keep func(string) bool) []string {
	var kept []string
	for _, entry := range list {
		if keep(entry) {
			kept = append(kept, entry)
		}
	}
	return kept
}
