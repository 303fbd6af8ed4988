// Package policies holds a lambda's rights and limits as data, and decides by them.
//
// The zero [Policy] grants nothing. [Default] is what the sluice command grants,
// [Settings] are the keys of a policy file, and [Policy.Narrow] intersects two policies.
package policies

import (
	"cmp"
	"path/filepath"
	"time"
)

// The bounds of a policy that sets none.
const (
	DefaultTimeout      = 30 * time.Second
	DefaultMemory  Size = 512 * MiB
)

// AnyHost stands for every host in [Policy.PublicNet].
const AnyHost = "*"

// A Policy says what lambdas and steps may do. It is plain data: copies share
// their lists, and no method changes them.
type Policy struct {
	// Read lists files and folders that may be read. Below a folder, hidden
	// entries stay closed unless they are listed themselves.
	Read []string `json:"read,omitempty"`
	// Write lists those that may also be created, changed and removed.
	Write []string `json:"write,omitempty"`
	// Net lists HOST or HOST:PORT entries that may be fetched at any address,
	// private ones too. "*.example.com" stands for the hosts below a domain.
	Net []string `json:"net,omitempty"`
	// PublicNet lists entries that may be fetched at public addresses alone.
	PublicNet []string `json:"publicNet,omitempty"`
	// Env lists the environment variables that may be read.
	Env []string `json:"env,omitempty"`
	// Secrets maps variables that may be used and not read to the hosts that their values may go to.
	Secrets map[string][]string `json:"secrets,omitempty"`
	// Modules lists npm and Python packages that may be imported.
	Modules []string `json:"modules,omitempty"`
	// Dependencies also admits the packages in the nearest package.json.
	Dependencies bool `json:"dependencies,omitempty"`
	// OnlyDependencies admits these of them, where Dependencies is false. It is what
	// [Policy.Narrow] leaves when one side names a package and the other has Dependencies.
	OnlyDependencies []string `json:"onlyDependencies,omitempty"`
	// Shell lets a workflow run commands, which no wall confines.
	Shell bool `json:"shell,omitempty"`

	// Timeout bounds one call. Zero means DefaultTimeout.
	Timeout time.Duration `json:"timeout,omitempty"`
	// Memory bounds one call. Zero means DefaultMemory.
	Memory Size `json:"memory,omitempty"`
	// Limits holds the other bounds, where they differ from their defaults.
	Limits map[Limit]int64 `json:"limits,omitempty"`
}

// Default returns the policy of the sluice command: reading below dirs (but
// never the root folder), the public internet, four harmless variables, and the
// dependencies in package.json.
func Default(dirs ...string) Policy {
	p := Strict()
	p.PublicNet = []string{AnyHost}
	p.Env = []string{"HOME", "TZ", "LANG", "NODE_ENV"}
	for _, dir := range dirs {
		if real, err := ResolvePath("", dir); err == nil && real != filepath.Dir(real) {
			p.Read = union(p.Read, []string{real})
		}
	}
	return p
}

// Strict returns the policy for code that nobody has read: no files, network or
// environment. The dependencies in package.json still load, and gain no right by it.
func Strict() Policy {
	return Policy{Dependencies: true}
}

// MaxTime returns how long one call may take.
func (p Policy) MaxTime() time.Duration { return cmp.Or(p.Timeout, DefaultTimeout) }

// MaxMemory returns how much memory one call may take.
func (p Policy) MaxMemory() Size { return cmp.Or(p.Memory, DefaultMemory) }
