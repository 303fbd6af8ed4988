package sandbox

import (
	"context"
	"encoding/json"
	"path/filepath"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/broker"
	"github.com/sluice-run/sluice/sandbox/internal/npm"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

func (s *Sandbox) newPackCache() *npm.Cache {
	binary, _ := s.binary() // without one, no call gets as far as a package
	if s.options.CacheDir == "" {
		return npm.NewCache("", binary)
	}
	return npm.NewCache(filepath.Join(s.options.CacheDir, "packages"), binary)
}

// lower parses one file of a package. Later runs trust the answer, so it comes
// from a pool of its own, whose workers never run a lambda. It takes no slot:
// the call that waits for it holds one.
func (s *Sandbox) lower(ctx context.Context, path string, text []byte) (lowered npm.Lowered, err error) {
	call := &Call{} // no rights, and the default limits
	memory := memoryClass(call.Policy)
	source, putBack, err := s.javaScriptSource("packages", memory)
	if err != nil {
		return lowered, err
	}
	defer putBack()
	worker, err := source.Acquire(ctx)
	if err != nil {
		return lowered, err
	}
	session := &session{call: call, world: broker.New(broker.Config{}), request: wire.Call{
		Call:  runtimes.Call{Script: Script{Name: path, Source: string(text)}, Limits: runtimes.Limits{Memory: memory}},
		Lower: true,
	}}
	if _, err := session.run(ctx, worker); err != nil {
		return lowered, err
	}
	err = json.Unmarshal([]byte(session.result.Output), &lowered)
	return lowered, err
}
