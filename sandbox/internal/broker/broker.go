// Package broker carries out what a lambda asks for, as far as its policy allows.
//
// It runs in the host, with the host's authority, and takes nothing in a
// request on faith: the worker that sent it may be in the guest's hands.
package broker

import (
	"context"
	"maps"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/npm"
)

// maxWarnings keeps a lambda from flooding the user with refusals.
const maxWarnings = 20

// Config is what one call may reach.
type Config struct {
	Policy policies.Policy
	// Dir is the call's working directory, and ScriptDir the script's own. Both are absolute.
	Dir, ScriptDir string
	Funcs          map[string]Func
	Network        Network
	// Sealed, if set, is a folder that no policy opens to writing.
	Sealed string
	// Private, if set, is a folder that no policy opens at all.
	Private string
	// Packs and Lower make the files of npm packages ready for a worker.
	Packs func() *npm.Cache
	Lower npm.Lowerer
}

// A Broker serves one call. It is safe for concurrent use.
type Broker struct {
	resolvePrivate sync.Once
	private        string

	config   Config
	paths    func() policies.Paths // resolved on first use: most calls touch no file
	written  atomic.Int64
	fetches  atomic.Int64
	arriving atomic.Int64    // the bytes of the replies that are being read
	open     context.Context // ends with Close
	end      context.CancelFunc
	modules  modules

	mu       sync.Mutex
	warnings []string
	hosts    []string
	client   *client
}

// New returns a broker for one call. Close it when the call has ended.
func New(config Config) *Broker {
	b := &Broker{config: config, paths: sync.OnceValue(func() policies.Paths { return config.Policy.Paths(config.Dir) })}
	b.open, b.end = context.WithCancel(context.Background())
	b.modules.b = b
	return b
}

// Do answers one request.
func (b *Broker) Do(ctx context.Context, request runtimes.Request) (runtimes.Reply, *runtimes.Error) {
	reply, err := b.route(ctx, request)
	if err != nil {
		return runtimes.Reply{}, describe(request, err)
	}
	return reply, nil
}

func (b *Broker) route(ctx context.Context, request runtimes.Request) (runtimes.Reply, error) {
	switch request.Op {
	case runtimes.OpRead:
		return b.read(request)
	case runtimes.OpStat:
		return b.stat(request)
	case runtimes.OpExists:
		return b.exists(request), nil
	case runtimes.OpReadDir:
		return b.readDir(request)
	case runtimes.OpRealPath:
		return b.realPath(request)
	case runtimes.OpReadLink:
		return b.readLink(request)
	case runtimes.OpWrite:
		return b.write(request)
	case runtimes.OpTruncate:
		return runtimes.Reply{}, b.truncate(request)
	case runtimes.OpMkdir:
		return b.mkdir(request)
	case runtimes.OpUnlink, runtimes.OpRmdir:
		return runtimes.Reply{}, b.remove(request)
	case runtimes.OpRename:
		return runtimes.Reply{}, b.rename(request)
	case runtimes.OpWritable:
		_, err := b.writable(request.Name, followLink)
		return runtimes.Reply{}, err
	case runtimes.OpEnv:
		return b.env(request.Name), nil
	case runtimes.OpEnvNames:
		return b.envNames(), nil
	case runtimes.OpFetch:
		secrets := newVault(b.config.Policy)
		reply, err := b.fetch(ctx, request, secrets)
		return secrets.mask(request, reply, err)
	case runtimes.OpResolve:
		return b.resolveModule(request)
	case runtimes.OpModule:
		return b.readModule(ctx, request)
	case runtimes.OpFunc:
		return b.callFunc(ctx, request)
	default:
		return runtimes.Reply{}, runtimes.Errorf(runtimes.KindInternal, "the worker asked for an unknown operation %.40q", request.Op)
	}
}

func (b *Broker) env(name string) runtimes.Reply {
	value, found := os.LookupEnv(name)
	if err := b.config.Policy.CheckEnv(name); err != nil {
		if found {
			b.warn(err)
		}
		return runtimes.Reply{}
	}
	if _, secret := b.config.Policy.Secrets[name]; secret && found {
		value = placeholder(name)
	}
	return runtimes.Reply{Found: found, Data: []byte(value)}
}

func (b *Broker) envNames() (reply runtimes.Reply) {
	for _, name := range slices.Concat(b.config.Policy.Env, slices.Sorted(maps.Keys(b.config.Policy.Secrets))) {
		if _, found := os.LookupEnv(name); found && !slices.Contains(reply.Names, name) {
			reply.Names = append(reply.Names, name)
		}
	}
	return reply
}

// warn notes a refusal that the lambda sees no error for.
func (b *Broker) warn(refusal error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if text := refusal.Error(); len(b.warnings) < maxWarnings && !slices.Contains(b.warnings, text) {
		b.warnings = append(b.warnings, text)
	}
}

// Hosts lists where the call was allowed to connect to, as HOST:PORT.
func (b *Broker) Hosts() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(b.hosts)))
}

// Close drops the call's connections, and returns its warnings.
func (b *Broker) Close() []string {
	b.end()
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.warnings)
}

// spend adds to a counter, and refuses once that is past its limit.
func (b *Broker) spend(counter *atomic.Int64, amount int64, limit policies.Limit) error {
	if most := b.config.Policy.Max(limit); amount > most || counter.Add(amount) > most {
		return limit.Exceeded(most)
	}
	return nil
}
