// Package store keeps runs in SQLite: to list and show them, to resume them,
// to replay their lambdas, and as the cache of later runs.
//
// A [Recording] writes one run. Get one from [Store.Begin] or [Store.Resume],
// call its Run in place of the engine's, and close it. Each task's result is
// committed before any task that depends on it starts.
//
// [Store.Runs] and [Store.Find] give a run's id, by which the other methods read
// it: [Store.Result] all at once, or [Store.Tasks] a task at a time.
//
// The cache has no entries of its own. It is the calls of the recorded runs
// that may stand in for later ones, so it lasts as long as they do.
//
// Any number of processes, and of runs in each, may share a store.
package store
