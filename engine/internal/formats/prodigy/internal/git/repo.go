// Package git gives each item of a map a worktree, and brings its commits back.
//
// Work is on a named branch from its start, and a branch is deleted only when
// the user's HEAD holds all its commits. So however a run ends, none is lost.
package git

import (
	"cmp"
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"unicode"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps/command"
	"github.com/sluice-run/sluice/runtimes"
)

// A Repo is the user's checkout, as one task uses it.
type Repo struct {
	// Root is the top of the checkout, and Prefix leads from there to the working directory.
	Root, Prefix string

	job *engine.Job
	// registry is held while the list of worktrees changes or is read: git
	// fails on an entry that another git is still writing.
	registry sync.Locker
}

// Open finds the repository of a job's directory. It returns nil if there is
// none, or none with a commit to start from.
func Open(ctx context.Context, job *engine.Job, registry sync.Locker) (*Repo, error) {
	r := &Repo{job: job, registry: registry}
	out, err := r.git(ctx, "", "rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil {
		if _, absent := exec.LookPath("git"); absent != nil || strings.Contains(err.Error(), "not a git repository") {
			return nil, nil
		}
		return nil, err
	}
	r.Root, r.Prefix, _ = strings.Cut(out, "\n")
	r.Root = filepath.FromSlash(r.Root)
	head, err := Head(ctx, job, r.Root)
	if head == "" && err == nil {
		job.Warn("the repository has no commit yet, so the items share the working directory")
		return nil, nil
	}
	return r, err
}

// Head returns the commit at HEAD in a directory, or "" before the first one.
func Head(ctx context.Context, job *engine.Job, dir string) (string, error) {
	return (&Repo{job: job}).git(ctx, dir, "rev-list", "--max-count=1", "--ignore-missing", "HEAD", "--")
}

func (r *Repo) git(ctx context.Context, dir string, args ...string) (string, error) {
	result, err := command.Run(ctx, r.job, command.Spec{Args: append([]string{"git"}, args...), Dir: dir, Env: []string{"LANGUAGE=en", "LC_MESSAGES=C"}})
	if err == nil && result.ExitCode != 0 {
		said := strings.Join(strings.Fields(cmp.Or(result.Stderr, result.Stdout)), " ")
		err = runtimes.Errorf(runtimes.KindCommand, "git failed: %.1000s", said)
	}
	return strings.TrimSuffix(result.Stdout, "\n"), err
}

// registered runs a command that reads or changes the list of worktrees.
func (r *Repo) registered(ctx context.Context, args ...string) (string, error) {
	r.registry.Lock()
	defer r.registry.Unlock()
	return r.git(ctx, r.Root, args...)
}

// holds reports whether a commit is in the history of another.
func (r *Repo) holds(ctx context.Context, history, commit string) bool {
	_, err := r.git(ctx, r.Root, "merge-base", "--is-ancestor", commit, history)
	return err == nil
}

// branches returns what the names of this run's branches start with.
func (r *Repo) branches() string {
	return "sluice/" + strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) {
			return c
		}
		return '-'
	}, r.job.RunID) + "/"
}

// WarnUnmerged tells the user where the work of an interrupted run is.
func (r *Repo) WarnUnmerged() {
	r.job.Warn("interrupted; any commits that are not merged stay on the branches " + r.branches() + "*")
}

// dropMerged deletes a branch if the user's HEAD holds all of it, and reports whether it is gone.
func (r *Repo) dropMerged(ctx context.Context, branch string) bool {
	if !r.holds(ctx, "HEAD", "refs/heads/"+branch) {
		return false
	}
	_, err := r.registered(ctx, "branch", "-D", branch)
	return err == nil
}
