package sandbox

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"sync"
	"time"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/npm"
	"github.com/sluice-run/sluice/sandbox/internal/pool"
	"github.com/sluice-run/sluice/sandbox/internal/worker"
)

func init() { worker.Hijack() }

const (
	defaultMaxWorkers  = 256
	defaultIdleTimeout = time.Minute
	// smallestClass is the least memory that a worker is set up for.
	smallestClass = int64(16 * policies.MiB)
)

// Options configure a Sandbox. The zero value is ready for use.
type Options struct {
	// Funcs are offered to every lambda, which calls them as host.NAME(…).
	Funcs map[string]Func
	// Python is the interpreter to use. Empty means python3 on PATH.
	Python string
	// UnconfinedPython runs Python even where the kernel cannot confine it.
	UnconfinedPython bool
	// CacheDir is where packed npm packages and compiled Wasm are kept from one
	// process to the next. Empty keeps them in memory alone. No lambda may write there.
	CacheDir string
	// PrivateDir is a folder that no policy opens to lambdas, such as that of a store.
	PrivateDir string
	// Worker is the binary to start as a worker, in place of this one. It must
	// import the same version of this package.
	Worker string
	// MaxWorkers bounds the calls that run at once; others wait. Zero means 256.
	MaxWorkers int
	// IdleTimeout is how long an unused worker is kept. Zero means a minute.
	IdleTimeout time.Duration
}

// A Func is a Go function that lambdas can call. It gets each argument as JSON,
// and its result goes back as JSON; an error is thrown in the lambda. It runs in
// the host, for many calls at once, and ctx ends with the call.
type Func = func(ctx context.Context, args []json.RawMessage) (any, error)

// A Sandbox runs lambdas. It is safe for concurrent use.
type Sandbox struct {
	options       Options
	funcNames     []string
	slots         chan struct{}
	wasm          wasmShelf
	packs         func() *npm.Cache
	binaryVersion func() (string, error)

	mu      sync.Mutex
	sources map[string]pool.Source // nil once closed
}

// New returns a sandbox. It starts workers as calls need them; Close ends them.
func New(options Options) *Sandbox {
	options.Funcs = maps.Clone(options.Funcs)
	options.IdleTimeout = cmp.Or(options.IdleTimeout, defaultIdleTimeout)
	s := &Sandbox{
		options:   options,
		funcNames: slices.Sorted(maps.Keys(options.Funcs)),
		slots:     make(chan struct{}, cmp.Or(max(options.MaxWorkers, 0), defaultMaxWorkers)),
		wasm:      wasmShelf{cache: wasmCache(options.CacheDir)},
		sources:   map[string]pool.Source{},
	}
	s.packs = sync.OnceValue(s.newPackCache)
	s.binaryVersion = sync.OnceValues(s.stampBinary)
	return s
}

// Close ends every worker, which fails the calls that are still running, and
// waits until the processes are gone. It always returns nil.
func (s *Sandbox) Close() error {
	s.mu.Lock()
	sources := s.sources
	s.sources = nil
	s.mu.Unlock()
	for _, source := range sources {
		source.Close()
	}
	pool.DismissSpare()
	s.wasm.close()
	return nil
}

// sourceFor returns the workers for a script under a policy.
func (s *Sandbox) sourceFor(script *Script, policy policies.Policy) (pool.Source, error) {
	memory := memoryClass(policy)
	switch script.Language {
	case JavaScript, TypeScript:
		return s.source(fmt.Sprint("go ", memory), func() (pool.Source, error) { return s.newPool(memory) })
	case Python:
		return s.pythonSource(policy, memory)
	case Wasm:
		return wasmSource{s, script.Source, memory}, nil
	default:
		return nil, runtimes.Errorf(KindSyntax, "unknown language %q", script.Language).WithHint("use javascript, typescript, python or wasm")
	}
}

// memoryClass rounds the memory limit up to a power of two. Workers are pooled
// by it, since an rlimit cannot be raised again; each call is held to its own limit.
func memoryClass(policy policies.Policy) int64 {
	return max(smallestClass, 1<<bits.Len64(uint64(policy.MaxMemory()-1)))
}

// source returns the source of that name, making it on first use.
func (s *Sandbox) source(name string, create func() (pool.Source, error)) (pool.Source, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sources == nil {
		return nil, pool.ErrClosed
	}
	if source, ok := s.sources[name]; ok {
		return source, nil
	}
	source, err := create()
	if err == nil {
		s.sources[name] = source
	}
	return source, err
}

// binary returns the program that workers are started from.
func (s *Sandbox) binary() (string, error) {
	if s.options.Worker != "" {
		return s.options.Worker, nil
	}
	return pool.Self()
}

func (s *Sandbox) newPool(memory int64) (pool.Source, error) {
	binary, err := s.binary()
	if err != nil {
		return nil, fmt.Errorf("finding the binary to start as a worker: %w", err)
	}
	return pool.New(pool.Config{
		Binary:    binary,
		Args:      worker.Args(memory),
		MaxGrowth: memory / 4, // under half of the lowest limit in the class
		MaxIdle:   s.options.IdleTimeout,
	}), nil
}
