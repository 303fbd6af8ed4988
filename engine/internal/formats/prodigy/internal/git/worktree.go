package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/sluice-run/sluice/policies"
)

// A Worktree is a checkout of its own branch, in a temporary folder.
type Worktree struct {
	Name, Root string

	Repo         *Repo
	branch, base string
}

// Work is what was committed in a worktree.
type Work struct {
	Branch string `json:"branch,omitempty"`
	// Commits are in order, so that the last holds them all.
	Commits []string `json:"commits,omitempty"`
}

// Add makes a worktree at HEAD. Its name starts with label and is new, so that
// a second try never touches the commits of the first.
func (r *Repo) Add(ctx context.Context, label string) (*Worktree, error) {
	base, err := Head(ctx, r.job, r.Root)
	if err != nil {
		return nil, err
	}
	root, err := os.MkdirTemp("", "sluice-"+label+"-")
	if err == nil {
		root, err = policies.ResolvePath("", root)
	}
	if err != nil {
		return nil, fmt.Errorf("making a folder for the worktree: %w", err)
	}
	w := &Worktree{Name: filepath.Base(root), Root: root, Repo: r, base: base}
	w.branch = r.branches() + strings.TrimPrefix(w.Name, "sluice-")
	// The files come in a second command, which other items need not wait for.
	steady := context.WithoutCancel(ctx)
	if _, err = r.registered(steady, "worktree", "add", "--quiet", "--no-checkout", "-b", w.branch, root, base); err != nil {
		return nil, errors.Join(err, os.Remove(root))
	}
	if _, err = r.git(ctx, root, "reset", "--quiet", "--hard"); err == nil {
		err = os.MkdirAll(filepath.Join(root, r.Prefix), 0o755)
	}
	if err != nil {
		w.discard(steady)
		return nil, err
	}
	return w, nil
}

// Close removes the worktree and returns its commits, even if ctx has ended.
// If they cannot be secured on a branch, the worktree stays.
func (w *Worktree) Close(ctx context.Context) (Work, error) {
	ctx, r := context.WithoutCancel(ctx), w.Repo
	branch, err := w.secure(ctx)
	var commits string
	if err == nil {
		commits, err = r.git(ctx, r.Root, "rev-list", "--reverse", "--topo-order", w.base+"..refs/heads/"+branch, "--")
	}
	if err != nil {
		return Work{}, fmt.Errorf("the worktree %s and the branch %s are kept: %w", w.Root, w.branch, err)
	}
	if changes, _ := r.git(ctx, w.Root, "status", "--porcelain"); changes != "" {
		r.job.Warn("files that an item did not commit are removed with its worktree")
	}
	w.remove(ctx)
	if commits == "" {
		r.dropMerged(ctx, branch)
		return Work{}, nil
	}
	return Work{Branch: branch, Commits: strings.Fields(commits)}, nil
}

// secure returns a branch that holds the worktree's HEAD, which a step may have moved off its own.
func (w *Worktree) secure(ctx context.Context) (string, error) {
	r := w.Repo
	head, err := Head(ctx, r.job, w.Root)
	if err != nil || head == "" || r.holds(ctx, "refs/heads/"+w.branch, head) {
		return w.branch, err
	}
	if r.holds(ctx, head, "refs/heads/"+w.branch) {
		_, err = r.git(ctx, r.Root, "update-ref", "refs/heads/"+w.branch, head)
		return w.branch, err
	}
	r.job.Warn("an item left its branch; any commits that it made before are on " + w.branch)
	_, err = r.registered(ctx, "branch", w.branch+"-head", head)
	return w.branch + "-head", err
}

func (w *Worktree) remove(ctx context.Context) {
	if _, err := w.Repo.registered(ctx, "worktree", "remove", "--force", w.Root); err != nil {
		w.Repo.job.Warn(fmt.Sprintf("the worktree %s could not be removed: %v", w.Root, err))
	}
}

// discard removes a worktree that holds no work of anyone's.
func (w *Worktree) discard(ctx context.Context) {
	w.remove(ctx)
	_, _ = w.Repo.registered(ctx, "branch", "-D", w.branch) // a stray branch harms nothing
}

// Sweep removes the worktrees that this run left behind when it was killed. No item may be running.
func (r *Repo) Sweep(ctx context.Context) error {
	list, err := r.registered(ctx, "worktree", "list", "--porcelain")
	var root string
	for line := range strings.SplitSeq(list, "\n") {
		if path, ok := strings.CutPrefix(line, "worktree "); ok {
			root = path
		}
		name, ours := strings.CutPrefix(line, "branch refs/heads/"+r.branches())
		if !ours || filepath.Base(root) != "sluice-"+name { // the user may have checked one out
			continue
		}
		w := &Worktree{Root: root, Repo: r, branch: r.branches() + name}
		if w.remove(ctx); !r.dropMerged(ctx, w.branch) {
			r.job.Warn("the commits of a try that was cut short are on the branch " + w.branch)
		}
	}
	return err
}
