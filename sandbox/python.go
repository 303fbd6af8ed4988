package sandbox

import (
	"errors"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox/internal/pool"
)

// pythonSource returns the fork server for a policy's packages and memory class.
func (s *Sandbox) pythonSource(policies.Policy, int64) (pool.Source, error) {
	return nil, errors.New("this build cannot run Python")
}
