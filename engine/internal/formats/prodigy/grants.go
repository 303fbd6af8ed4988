package prodigy

import (
	"path/filepath"

	"github.com/sluice-run/sluice/policies"
)

// within returns a path as seen from a directory, if it is inside.
func within(dir, path string) (string, bool) {
	below, err := filepath.Rel(dir, path)
	return below, err == nil && filepath.IsLocal(below)
}

// regrant returns a policy with each granted path, resolved from dir, replaced by others.
func regrant(policy policies.Policy, dir string, replace func(path string) []string) policies.Policy {
	for _, list := range []*[]string{&policy.Read, &policy.Write} {
		var paths []string
		for _, path := range *list {
			if resolved, err := policies.ResolvePath(dir, path); err == nil {
				paths = append(paths, replace(resolved)...)
			}
		}
		*list = paths
	}
	return policy
}

// anchored returns a policy that means in any directory what this one means in dir.
func anchored(policy policies.Policy, dir string) policies.Policy {
	return regrant(policy, dir, func(path string) []string { return []string{path} })
}

// mirrored returns a policy that also grants in a worktree what it grants in the checkout.
func mirrored(policy policies.Policy, dir, checkout, worktree string) policies.Policy {
	return regrant(policy, dir, func(path string) []string {
		if below, inside := within(checkout, path); inside {
			// A committed link may lead out of the worktree, where it does not out of the checkout.
			twin, err := policies.ResolvePath(worktree, below)
			if _, inside := within(worktree, twin); inside && err == nil {
				return []string{path, twin}
			}
		} else if _, above := within(path, checkout); above {
			return []string{path, worktree}
		}
		return []string{path}
	})
}
