package sandbox

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox/internal/cpython"
	"github.com/sluice-run/sluice/sandbox/internal/forkserver"
	"github.com/sluice-run/sluice/sandbox/internal/pool"
)

func init() { forkserver.Hijack() }

// pythonSource returns the fork server for a policy's packages and memory class.
func (s *Sandbox) pythonSource(policy policies.Policy, memory int64) (source pool.Source, putBack func(), err error) {
	modules := slices.Compact(slices.Sorted(slices.Values(policy.Modules)))
	return s.shelf.Take(pool.Sort{Runtime: "python", Memory: memory, Detail: strings.Join(modules, "\x00")}, func() (pool.Source, error) {
		binary, err := s.binary()
		if err != nil {
			return nil, fmt.Errorf("finding the binary to start as Python's launcher: %w", err)
		}
		return forkserver.New(forkserver.Config{
			Launcher:   binary,
			Python:     s.options.Python,
			Modules:    modules,
			Zone:       localZone(),
			Memory:     memory,
			MaxIdle:    s.options.IdleTimeout,
			Walls:      kernelSupport(),
			Unconfined: s.options.UnconfinedPython,
		})
	})
}

func (s *Sandbox) pythonInterpreter(policy policies.Policy) (*cpython.Interpreter, error) {
	source, putBack, err := s.pythonSource(policy, memoryClass(policy))
	if err != nil {
		return nil, err
	}
	defer putBack()
	return source.(*forkserver.Source).Interpreter()
}
