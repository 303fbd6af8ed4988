package sandbox

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/sluice-run/sluice/sandbox/internal/npm"
	"github.com/sluice-run/sluice/sandbox/internal/pool"
	"github.com/sluice-run/sluice/sandbox/internal/worker"
)

func init() { worker.Hijack() }

const (
	defaultMaxWorkers  = 256
	defaultIdleTimeout = time.Minute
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
	shelf         pool.Shelf
	packs         func() *npm.Cache
	binaryVersion func() (string, error)
}

// New returns a sandbox. It starts workers as calls need them; Close ends them.
func New(options Options) *Sandbox {
	options.Funcs = maps.Clone(options.Funcs)
	options.IdleTimeout = cmp.Or(options.IdleTimeout, defaultIdleTimeout)
	s := &Sandbox{
		options:   options,
		funcNames: slices.Sorted(maps.Keys(options.Funcs)),
		slots:     make(chan struct{}, cmp.Or(max(options.MaxWorkers, 0), defaultMaxWorkers)),
	}
	s.packs = sync.OnceValue(s.newPackCache)
	s.binaryVersion = sync.OnceValues(s.stampBinary)
	return s
}

// Close ends every worker, which fails the calls that are still running, and
// waits until the processes are gone. It always returns nil.
func (s *Sandbox) Close() error {
	s.shelf.Close()
	pool.DismissSpare()
	return nil
}
