package policies

import "slices"

// Narrow returns the policy that grants only what both p and other grant,
// within the lower of their bounds. Relative paths start at the working directory.
func (p Policy) Narrow(other Policy) Policy {
	ours, theirs := p.Paths(""), other.Paths("")
	narrow := Policy{
		Read:         commonPaths(ours.read, theirs.read),
		Write:        commonPaths(ours.write, theirs.write),
		Net:          commonHosts(p.Net, other.Net),
		Env:          commonNames(p.readableEnv(), other.readableEnv()),
		Secrets:      commonSecrets(p, other),
		Modules:      commonNames(p.Modules, other.Modules),
		Dependencies: p.Dependencies && other.Dependencies,
		Shell:        p.Shell && other.Shell,
		Timeout:      min(p.MaxTime(), other.MaxTime()),
		Memory:       min(p.MaxMemory(), other.MaxMemory()),
	}
	// A host that one side allows only at public addresses stays so.
	narrow.PublicNet = union(
		commonHosts(p.PublicNet, slices.Concat(other.Net, other.PublicNet)),
		commonHosts(p.Net, other.PublicNet))
	// A package that one side names and the other may admit through package.json
	// is admitted only through package.json.
	narrow.OnlyDependencies = union(
		filter(p.named(), other.mayDependOn),
		filter(other.named(), p.mayDependOn))
	for _, limit := range AllLimits() {
		if value := min(p.Max(limit), other.Max(limit)); value != (Policy{}).Max(limit) {
			narrow = narrow.WithLimit(limit, value)
		}
	}
	return narrow
}

func (p Policy) named() []string { return slices.Concat(p.Modules, p.OnlyDependencies) }

func commonNames(a, b []string) []string {
	return filter(a, func(name string) bool { return slices.Contains(b, name) })
}
