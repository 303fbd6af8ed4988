// Package temporal runs workflows on many machines, through a Temporal server.
//
// A [Scheduler] submits a run and answers as [engine.Engine.Run] does. Any number
// of [Worker] processes do the work, each under its own policy. All share a
// [Cluster]: a server, a task queue and a blob store.
//
// The Temporal workflow sees only the outline of the graph. It keeps an
// [engine.Ledger] of that, starts an activity for each task that is due, and
// notes in its history the order in which they end. Scripts, outputs, states and
// logs stay in the blob store, in a folder for each run.
//
// The submitter reads those notes into a ledger of the whole workflow, which
// makes the same decisions, and so gives the events and the result. The notes
// are also all the state that the workflow needs to continue as new.
package temporal
