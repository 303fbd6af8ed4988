package sandbox

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/pool"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
	"github.com/sluice-run/sluice/sandbox/internal/worker"
)

const (
	// maxCompileTime is apart from a lambda's own time, which a cold cache must not eat.
	maxCompileTime = 2 * time.Minute
	// maxRestingModules is how many modules keep their workers while no call needs them.
	maxRestingModules = 16
)

// A wasmShelf holds a pool of workers for each module in recent use.
type wasmShelf struct {
	cache string // the folder of native code, or "" for none

	mu     sync.Mutex
	pools  []*wasmPool // the longest unused first
	closed bool
}

func wasmCache(cacheDir string) string {
	if cacheDir == "" {
		return ""
	}
	dir, _ := filepath.Abs(filepath.Join(cacheDir, "wasm")) // "" if it fails, which only costs time
	return dir
}

type wasmPool struct {
	*pool.Pool
	module string
	memory int64
	calls  int
}

// A wasmSource lends the workers of one module.
type wasmSource struct {
	*Sandbox
	module string
	memory int64
}

func (s wasmSource) Acquire(ctx context.Context) (pool.Worker, error) {
	p, err := s.wasm.take(s)
	if err != nil {
		return nil, err
	}
	lent, err := p.Acquire(ctx)
	if err == nil {
		return wasmWorker{lent, func() { s.wasm.putBack(p) }}, nil
	}
	s.wasm.putBack(p)
	switch {
	case errors.Is(err, pool.ErrSlowStart):
		return nil, runtimes.Errorf(KindTimeout, "Lambda execution timed out: its module did not compile within %v", maxCompileTime)
	case strings.Contains(err.Error(), "out of memory"), strings.Contains(err.Error(), "cannot allocate memory"):
		return nil, runtimes.Errorf(KindMemory, "Lambda ran out of memory while its module was compiled")
	}
	return nil, err
}

// Close leaves the workers to the shelf.
func (wasmSource) Close() {}

func (s wasmSource) newPool() (*wasmPool, error) {
	binary, err := s.binary()
	if err != nil {
		return nil, fmt.Errorf("finding the binary to start as a worker: %w", err)
	}
	var cache string
	if s.wasm.cache != "" {
		digest := sha256.Sum256(wire.Bytes(s.module))
		cache = filepath.Join(s.wasm.cache, hex.EncodeToString(digest[:]))
	}
	return &wasmPool{module: s.module, memory: s.memory, Pool: pool.New(pool.Config{
		Binary:       binary,
		Args:         worker.WasmArgs(s.memory, cache),
		Module:       &s.module,
		StartTimeout: maxCompileTime,
		MaxGrowth:    s.memory / 4,
		MaxIdle:      s.options.IdleTimeout,
	})}, nil
}

type wasmWorker struct {
	pool.Worker
	released func()
}

func (w wasmWorker) Release(fit bool) {
	w.Worker.Release(fit)
	w.released()
}

// take finds a module by comparing, not by hashing: for the same string, that reads none of its bytes.
func (w *wasmShelf) take(source wasmSource) (p *wasmPool, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return nil, pool.ErrClosed
	}
	if i := slices.IndexFunc(w.pools, func(p *wasmPool) bool { return p.memory == source.memory && p.module == source.module }); i >= 0 {
		p = w.pools[i]
		w.pools = slices.Delete(w.pools, i, i+1)
	} else if p, err = source.newPool(); err != nil {
		return nil, err
	}
	p.calls++
	w.pools = append(w.pools, p)
	return p, nil
}

func (w *wasmShelf) putBack(p *wasmPool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	p.calls--
	if len(w.pools) > maxRestingModules {
		if i := slices.IndexFunc(w.pools, func(p *wasmPool) bool { return p.calls == 0 }); i >= 0 {
			w.pools[i].Close()
			w.pools = slices.Delete(w.pools, i, i+1)
		}
	}
}

func (w *wasmShelf) close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, p := range w.pools {
		p.Close()
	}
	w.pools, w.closed = nil, true
}
