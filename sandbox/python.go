package sandbox

import (
	"fmt"
	"slices"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox/internal/cpython"
	"github.com/sluice-run/sluice/sandbox/internal/forkserver"
	"github.com/sluice-run/sluice/sandbox/internal/pool"
)

func init() { forkserver.Hijack() }

// pythonSource returns the fork server for a policy's packages and memory class.
func (s *Sandbox) pythonSource(policy policies.Policy, memory int64) (pool.Source, error) {
	modules := slices.Compact(slices.Sorted(slices.Values(policy.Modules)))
	return s.source(fmt.Sprintf("python %d %q", memory, modules), func() (pool.Source, error) {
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
	source, err := s.pythonSource(policy, memoryClass(policy))
	if err != nil {
		return nil, err
	}
	return source.(*forkserver.Source).Interpreter()
}
