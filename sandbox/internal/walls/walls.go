// Package walls is the kernel's side of the sandbox: Landlock, a seccomp
// allowlist, rlimits, no capabilities and no new privileges.
//
// A process raises the walls around itself, before it sees a script, and can
// never lower them.
package walls

// Support says which walls this kernel can raise.
type Support struct {
	// Landlock is the version of its interface, or 0 for none.
	Landlock int
	Seccomp  bool
}

// Complete reports whether every wall can stand.
func (s Support) Complete() bool { return s.Landlock > 0 && s.Seccomp }

// Missing names the walls that cannot stand, such as "Landlock or seccomp".
func (s Support) Missing() string {
	switch {
	case s.Complete():
		return ""
	case s.Seccomp:
		return "Landlock"
	case s.Landlock > 0:
		return "seccomp"
	}
	return "Landlock or seccomp"
}
