// Package overrun words the refusals for the sizes that a runtime holds itself, as the host words all others.
package overrun

import "github.com/sluice-run/sluice/runtimes"

// Size returns the error for going past a limit in bytes, which flag raises.
func Size(what string, limit int64, flag string) *runtimes.Error {
	units := []string{"B", "KiB", "MiB", "GiB"}
	for len(units) > 1 && limit > 0 && limit%1024 == 0 {
		limit, units = limit/1024, units[1:]
	}
	return runtimes.Errorf(runtimes.KindLimit, "Limit exceeded: the size of %s may be at most %d%s", what, limit, units[0]).
		WithHint("raise it with %s", flag)
}
