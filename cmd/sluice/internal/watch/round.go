package watch

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// interval is the least time between two looks.
	interval = 100 * time.Millisecond
	// settling is how long a changed file is given to be written whole.
	settling = 30 * time.Millisecond
)

// A round gathers the files of one go at the work. It is safe for concurrent use.
type round struct {
	start time.Time
	// before holds the files of the last round, as they were when this one began.
	before map[string]stamp

	mu      sync.Mutex
	read    map[string]bool // true for a source
	written map[string]bool
	unseen  bool
}

// begin starts a round, after one that may be nil.
func begin(last *round) *round {
	r := &round{start: time.Now(), before: map[string]stamp{}, read: map[string]bool{}, written: map[string]bool{}}
	if last != nil {
		for path := range last.read {
			r.before[path] = stampOf(path)
		}
	}
	return r
}

// note adds files that the work looked at. A source is one that makes it up, such as its code.
func (r *round) note(paths []string, source bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, path := range paths {
		if path, err := filepath.Abs(path); err == nil {
			r.read[path] = r.read[path] || source
		}
	}
}

// wrote notes real paths that the work changed itself, which is no reason to do it again.
func (r *round) wrote(paths ...string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, path := range paths {
		r.written[path] = true
	}
}

// wroteUnseen notes that the work may have changed any file but its sources.
func (r *round) wroteUnseen() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unseen = true
}

func (r *round) wait(ctx context.Context, ready func(files int)) (string, error) {
	paths := slices.Sorted(maps.Keys(r.read))
	stamps := make(map[string]stamp, len(paths))
	for _, path := range paths {
		stamps[path] = stampOf(path)
		if r.changedMeanwhile(path, stamps[path]) {
			return path, pause(ctx, settling)
		}
	}
	ready(len(paths))
	for wait := interval; ; {
		if err := pause(ctx, wait); err != nil {
			return "", err
		}
		start := time.Now()
		for _, path := range paths {
			if !stampOf(path).equal(stamps[path]) {
				return path, pause(ctx, settling)
			}
		}
		wait = max(interval, 20*time.Since(start)) // many files must not keep a core busy
	}
}

// changedMeanwhile reports whether someone else changed a file while the work was under way.
func (r *round) changedMeanwhile(path string, now stamp) bool {
	changed := now.info != nil && !now.info.IsDir() && now.info.ModTime().After(r.start) && now.info.ModTime().Before(time.Now())
	if before, known := r.before[path]; known {
		changed = !before.equal(now)
	}
	return changed && (r.read[path] || !r.unseen) && !r.touched(path)
}

// touched reports whether the work wrote a path, a folder above it, or something in it.
func (r *round) touched(path string) bool {
	rest := ""
	for ; path != filepath.Dir(path); path, rest = filepath.Dir(path), filepath.Join(filepath.Base(path), rest) {
		if real, err := filepath.EvalSymlinks(path); err == nil {
			path = real
			break
		}
	}
	const separator = string(filepath.Separator)
	path = filepath.Join(path, rest) + separator
	for written := range r.written {
		if strings.HasPrefix(path, written+separator) || strings.HasPrefix(written, path) {
			return true
		}
	}
	return false
}

func pause(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(duration):
	}
	return ctx.Err()
}

// A stamp tells two states of a path apart. A folder's is its names, less the
// hidden ones and backups that editors leave.
type stamp struct {
	info  fs.FileInfo // nil if nothing is there
	names []string
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	s := stamp{info: info}
	if info.IsDir() {
		entries, _ := os.ReadDir(path) // one that cannot be listed counts as empty
		for _, entry := range entries {
			if name := entry.Name(); !strings.HasPrefix(name, ".") && !strings.HasSuffix(name, "~") {
				s.names = append(s.names, name)
			}
		}
	}
	return s
}

func (s stamp) equal(other stamp) bool {
	a, b := s.info, other.info
	switch {
	case a == nil || b == nil:
		return a == nil && b == nil
	case !a.Mode().IsRegular(): // the time of a pipe or a terminal moves with every use
		return a.Mode() == b.Mode() && slices.Equal(s.names, other.names)
	}
	return os.SameFile(a, b) && a.Mode() == b.Mode() && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
