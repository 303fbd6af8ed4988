// Package early shortens the time to a program's first JavaScript result, by
// starting a worker while the program itself is still being initialised. It is
// for short-lived commands, and changes nothing but speed: a server has no use for it.
//
// It is apart from package sandbox because Go initialises a package only after
// all that it imports, and this one imports next to nothing. So call
// [StartWorker] from the init function of a package that imports only this one.
package early

import "github.com/sluice-run/sluice/sandbox/internal/spare"

// StartWorker starts the worker for the first JavaScript or TypeScript call
// under the default memory limit, if wanted says so. That function is given the
// command line, since os.Args is not set yet.
//
// It is for an init function alone. It does nothing outside Linux, nor in a
// process that is a worker itself. If no call comes, the worker ends with the
// first Sandbox that is closed, or with the program.
func StartWorker(wanted func(args []string) bool) { spare.Start(wanted) }
