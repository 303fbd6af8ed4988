// Package sandbox runs one lambda at a time behind real walls, as many times
// and from as many goroutines as you like.
//
// A [Sandbox] keeps confined worker processes warm. [Sandbox.Run] lends one to a
// [Call]: a [Script], its [Input], and the policy that says what it may reach.
// The worker itself can open nothing; every file, fetch and variable is a
// request that the host judges by that policy. The zero policy grants nothing.
//
// Workers are the running binary, started again. Importing this package is all
// the set-up that it takes: its init function notices when the process was
// started as a worker, and then never returns, so main does not run.
//
// A lambda that throws, spins, hoards memory or takes its worker down fails
// alone, with an [*Error] that gives the kind of failure and its place.
//
// # Records
//
// Since the host sees all that a lambda asks for, it can keep a [Record] of a
// call. [Record.Call] replays it with no effect on the world, [Record.CallWith]
// tries a mended script against it, and [Record.Rights] is the least policy that
// the call needed.
//
// A record also makes caching sound. A result stands for a later call if both
// have the same [Sandbox.CacheKey], its record is [Record.Cacheable], and
// [Sandbox.Changed] finds nothing.
package sandbox
