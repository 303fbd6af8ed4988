package sandbox

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/pool"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
	"github.com/sluice-run/sluice/sandbox/internal/worker"
)

const (
	// maxCompileTime is apart from a lambda's own time, which a cold cache must not eat.
	maxCompileTime = 2 * time.Minute
	// maxCachedModules is how many modules keep their native code on disk.
	maxCachedModules = 100
)

// wasmSource returns the workers of one module.
func (s *Sandbox) wasmSource(module string, memory int64) (source pool.Source, putBack func(), err error) {
	return s.shelf.Take(pool.Sort{Runtime: "wasm", Memory: memory, Detail: module}, func() (pool.Source, error) {
		source, err := s.newPool(memory, pool.Config{
			Args: worker.WasmArgs(memory, s.wasmCache(module)), Module: &module, StartTimeout: maxCompileTime,
		})
		return compiling{source}, err
	})
}

// compiling is a source whose workers compile a module as they start, and so may fail for its sake.
type compiling struct{ pool.Source }

func (c compiling) Acquire(ctx context.Context) (pool.Worker, error) {
	lent, err := c.Source.Acquire(ctx)
	if err == nil {
		return lent, nil
	}
	const hint = "build it with optimisation, or make its largest functions smaller"
	switch said := err.Error(); {
	case errors.Is(err, pool.ErrSlowStart):
		return nil, runtimes.Errorf(KindTimeout, "Lambda execution timed out: its module did not compile within %v", maxCompileTime).WithHint(hint)
	case lacksMemory(said), strings.Contains(said, "stack overflow"):
		return nil, runtimes.Errorf(KindMemory, "Lambda ran out of memory while its module was compiled").WithHint(hint)
	}
	return nil, err
}

// wasmCache returns the folder for a module's native code, or "" for none. It
// makes room by removing the folders that have gone unused for longest. Any
// failure here only costs time.
func (s *Sandbox) wasmCache(module string) string {
	root, err := filepath.Abs(filepath.Join(s.options.CacheDir, "wasm"))
	if s.options.CacheDir == "" || err != nil {
		return ""
	}
	digest := sha256.Sum256(wire.Bytes(module))
	folder := filepath.Join(root, hex.EncodeToString(digest[:]))
	if os.Chtimes(folder, time.Time{}, time.Now()) == nil {
		return folder
	}
	entries, _ := os.ReadDir(root)
	var others []os.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && len(entry.Name()) == 2*sha256.Size {
			others = append(others, info)
		}
	}
	slices.SortFunc(others, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, old := range others[min(len(others), maxCachedModules-1):] {
		_ = os.RemoveAll(filepath.Join(root, old.Name()))
	}
	return folder
}
