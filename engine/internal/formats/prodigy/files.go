package prodigy

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

const defaultMode = 0o644

func (t *turn) runWrite(ctx context.Context) (string, error) {
	target := *t.Write
	var pathErr, contentErr error
	target.Path, pathErr = t.expand(target.Path)
	target.Content, contentErr = t.expand(target.Content)
	err := cmp.Or(pathErr, contentErr)
	if err == nil {
		target.Content, err = reformat(target.Content, target.Format, t.job.Policy)
	}
	if err != nil {
		return "", invalid("write_file", err)
	}
	if err := t.write(ctx, target); err != nil {
		return "", err
	}
	return target.Path, nil
}

// write writes a file under the policy, to which the right to run commands adds the step's directory.
func (t *turn) write(ctx context.Context, target file) error {
	path, pathErr := policies.ResolvePath(t.dir, target.Path)
	dir, dirErr := policies.ResolvePath("", t.dir)
	if err := cmp.Or(pathErr, dirErr); err != nil {
		return invalid(target.Path, err)
	}
	policy := t.job.Policy
	if below, inside := within(dir, path); inside && below != "." && policy.Shell {
		policy = policy.AllowWrite(filepath.Dir(path), path) // by name, since they may be hidden
	}
	requests := []runtimes.Request{{Op: runtimes.OpWritable, Name: target.Path}}
	if _, err := os.Stat(filepath.Dir(path)); err != nil && target.CreateDirs {
		requests = append(requests, runtimes.Request{Op: runtimes.OpMkdir, Name: filepath.Dir(path), Recursive: true})
	}
	mode := *cmp.Or(target.Mode, new(uint32(defaultMode)))
	requests = append(requests, runtimes.Request{
		Op: runtimes.OpWrite, Name: target.Path, Data: []byte(target.Content), Create: true, Truncate: true, Mode: mode,
	})
	for _, request := range requests {
		if _, err := t.job.Do(ctx, policy, t.dir, request); err != nil {
			return err
		}
	}
	if target.Mode != nil { // the write gives a mode only to a new file, and less the umask
		if err := os.Chmod(path, fs.FileMode(mode)); err != nil {
			return invalid("mode", err)
		}
	}
	return nil
}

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
