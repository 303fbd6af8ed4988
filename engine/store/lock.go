package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	lockRetry = 5 * time.Millisecond
	// lockPatience outlasts a process that only looks whether the lock is held.
	lockPatience = 250 * time.Millisecond
)

// A runLock is held for as long as a run is under way. The kernel drops it when
// its process dies, which is how a killed run is told from a live one.
type runLock struct{ file *flock.Flock }

func (s *Store) lockPath(runID string) string {
	return filepath.Join(s.dir, locksFolder, "run-"+runID)
}

func (s *Store) lock(ctx context.Context, runID string) (runLock, error) {
	for deadline := time.Now().Add(lockPatience); time.Now().Before(deadline); time.Sleep(lockRetry) {
		file := flock.New(s.lockPath(runID))
		locked, err := file.TryLock()
		if err != nil {
			return runLock{}, err
		}
		if locked && isInPlace(file) {
			return runLock{file}, nil
		}
		if err := errors.Join(file.Close(), ctx.Err()); err != nil {
			return runLock{}, err
		}
	}
	return runLock{}, fmt.Errorf("run %s is %w", runID, ErrBusy)
}

// isInPlace reports whether the file was not removed by its last holder while it was being locked.
func isInPlace(file *flock.Flock) bool {
	held, heldErr := file.Stat()
	named, namedErr := os.Stat(file.Path())
	return heldErr == nil && namedErr == nil && os.SameFile(held, named)
}

func (l runLock) release() {
	err := os.Remove(l.file.Path())
	l.file.Close()
	if err != nil {
		os.Remove(l.file.Path()) // Windows removes no open file
	}
}

// isLive reports whether some process holds a run's lock.
func (s *Store) isLive(runID string) (bool, error) {
	file := flock.New(s.lockPath(runID), flock.SetFlag(os.O_RDONLY))
	defer file.Close()
	free, err := file.TryRLock()
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return !free, err
}
