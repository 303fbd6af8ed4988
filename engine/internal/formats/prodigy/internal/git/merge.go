package git

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Merger merges work into the user's branch.
//
// Each merge is made in a worktree of its own, and the user's checkout only
// moves forward to the result. So it never holds a conflict, and there is never
// anything to undo among the user's uncommitted changes.
type Merger struct {
	repo     *Repo
	scratch  *Worktree
	identity []string
}

// Merger returns a Merger, which must be closed.
func (r *Repo) Merger() *Merger { return &Merger{repo: r} }

// Merge brings an item's work in, unless it is there already, and deletes its branch.
// Once begun, it is not interrupted.
func (m *Merger) Merge(ctx context.Context, item string, work Work) error {
	ctx, r := context.WithoutCancel(ctx), m.repo
	if tip := work.Commits[len(work.Commits)-1]; !r.holds(ctx, "HEAD", tip) {
		merged, err := m.combine(ctx, item, tip)
		if err != nil {
			return err
		}
		if _, err := r.git(ctx, r.Root, "-c", "merge.autoStash=false", "merge", "--quiet", "--ff-only", "--no-overwrite-ignore", merged); err != nil {
			return fmt.Errorf("the merge is in conflict with the state of the working directory (%w)", err)
		}
	}
	r.dropMerged(ctx, work.Branch)
	return nil
}

// combine returns a commit that holds both HEAD and tip.
func (m *Merger) combine(ctx context.Context, item, tip string) (string, error) {
	r := m.repo
	head, err := Head(ctx, r.job, r.Root)
	if err != nil || r.holds(ctx, tip, head) {
		return tip, err
	}
	if m.scratch == nil {
		if m.scratch, err = r.Add(ctx, "merge"); err != nil {
			return "", err
		}
		if _, err := r.git(ctx, r.Root, "var", "GIT_COMMITTER_IDENT"); err != nil {
			m.identity = []string{"-c", "user.name=sluice", "-c", "user.email=sluice@localhost"}
		}
	}
	dir := m.scratch.Root
	if _, err := r.git(ctx, dir, "reset", "--quiet", "--hard", head); err != nil {
		return "", err
	}
	if _, err := r.git(ctx, dir, slices.Concat(m.identity, []string{"merge", "--quiet", "--no-ff", "-m", "Merge " + item, tip})...); err != nil {
		if files, _ := r.git(ctx, dir, "diff", "--name-only", "--diff-filter=U"); files != "" {
			return "", errors.New("merge conflict in " + strings.ReplaceAll(files, "\n", ", "))
		}
		return "", err
	}
	return Head(ctx, r.job, dir)
}

// Close removes the Merger's worktree.
func (m *Merger) Close(ctx context.Context) {
	if m.scratch != nil {
		m.scratch.discard(context.WithoutCancel(ctx))
	}
}
