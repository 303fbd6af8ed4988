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
