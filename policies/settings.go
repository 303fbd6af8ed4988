package policies

import (
	"slices"
	"time"
)

// Settings are the keys of a policy file, or of a workflow's "policy". Unlike a
// [Policy], they tell what was left out: a list is nil when its key is absent,
// and empty when it grants nothing.
type Settings struct {
	// Strict starts from [Strict], within the bounds that hold already.
	Strict bool `json:"strict,omitempty"`

	Read  []string `json:"read,omitzero"`
	Write []string `json:"write,omitzero"`
	// Net lists entries as in [Policy.Net], and "public" for the whole public internet.
	Net     []string            `json:"net,omitzero"`
	Env     []string            `json:"env,omitzero"`
	Secrets map[string][]string `json:"secrets,omitzero"`
	Modules []string            `json:"modules,omitzero"`
	Shell   *bool               `json:"shell,omitempty"`

	Timeout time.Duration   `json:"timeout,omitempty"`
	Memory  Size            `json:"memory,omitempty"`
	Limits  map[Limit]int64 `json:"limits,omitempty"`
}

const publicNet = "public"

// Extend returns base with the rights added and the bounds set, as the flags of
// the same names would do. An empty list takes that right away.
func (s Settings) Extend(base Policy) Policy {
	base = s.start(base)
	p := s.replace(base)
	extend := func(list *[]string, old, given []string) {
		if len(given) > 0 {
			*list = union(old, given)
		}
	}
	extend(&p.Read, base.Read, s.Read)
	extend(&p.Write, base.Write, s.Write)
	extend(&p.Env, base.Env, s.Env)
	extend(&p.Modules, base.Modules, s.Modules)
	if len(s.Secrets) > 0 {
		for name, hosts := range base.Secrets {
			p = p.AllowSecret(name, hosts...)
		}
	}
	if len(s.Modules) > 0 {
		p.Dependencies, p.OnlyDependencies = base.Dependencies, base.OnlyDependencies
	}
	return p
}

// Narrow returns p cut down to what the settings name. A key that is absent
// changes nothing, and nothing is ever widened.
func (s Settings) Narrow(p Policy) Policy {
	wanted := s.start(p)
	if s.Write != nil && s.Read == nil {
		wanted = wanted.AllowRead(wanted.Write...) // giving up a write does not give up its read
	}
	if s.Read != nil && s.Write == nil {
		wanted.Write = commonPaths(wanted.Paths("").write, resolveAll("", s.Read)) // a write would include reading
	}
	return p.Narrow(s.replace(wanted))
}

// start returns the policy to which the keys apply.
func (s Settings) start(p Policy) Policy {
	if !s.Strict {
		return p
	}
	strict := Strict()
	strict.Timeout, strict.Memory, strict.Limits = p.Timeout, p.Memory, p.Limits
	return strict
}

// replace returns p with each key that is given in place of p's own.
func (s Settings) replace(p Policy) Policy {
	set := func(list *[]string, given []string) {
		if given != nil {
			*list = given
		}
	}
	set(&p.Read, s.Read)
	set(&p.Write, s.Write)
	set(&p.Env, s.Env)
	if s.Secrets != nil {
		p.Secrets = s.Secrets
	}
	if s.Modules != nil {
		p.Modules, p.Dependencies, p.OnlyDependencies = s.Modules, false, nil
	}
	if s.Net != nil {
		p = p.DenyNet().AllowNet(filter(s.Net, func(entry string) bool { return entry != publicNet })...)
		if slices.Contains(s.Net, publicNet) {
			p.PublicNet = []string{AnyHost}
		}
	}
	if s.Shell != nil {
		p.Shell = *s.Shell
	}
	if s.Timeout > 0 {
		p.Timeout = s.Timeout
	}
	if s.Memory > 0 {
		p.Memory = s.Memory
	}
	for limit, value := range s.Limits {
		p = p.WithLimit(limit, value)
	}
	return p
}
