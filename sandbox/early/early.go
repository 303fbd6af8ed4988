// Package early starts a sandbox's first worker while the program itself is
// still starting, which halves the time to the first result of a short-lived command.
//
// Go initialises a package as soon as those that it imports are done. So call
// [Start] from the init function of a package that imports nothing but this one
// and syscall, as cmd/sluice does.
package early

import "github.com/sluice-run/sluice/sandbox/internal/spare"

// Start starts a worker for the first JavaScript or TypeScript call under the
// default memory limit. It is for an init function alone, and not in a process
// whose first argument starts with "sluice-", which may be a worker itself.
//
// It does nothing outside Linux. If no call comes, the worker ends with the
// first Sandbox that is closed, or with the program.
func Start() { spare.Start() }
