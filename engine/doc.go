// Package engine runs workflows: graphs of tasks, in parallel, under one policy.
//
// # Running a workflow
//
// A [Workflow] is plain data that survives JSON. Package formats reads one from
// a file, and a program may as well build one itself. [Engine.Run] gives its
// [Result], and whatever happens on the way is an [Event] to [Options.OnEvent].
// Package store records runs by those events, and resumes them.
//
// # Writing a step
//
// Each [Task] names a [Step], which an [Engine] looks up in its registry (package
// steps has the standard one) and hands a [Job]. The step answers with an [Outcome].
//
// Tasks share no memory. All that one tells another is in its result: the
// output, and an opaque State for formats that carry variables along. That is
// why a run can be resumed from stored results.
//
// Beyond a fixed graph, a step can skip itself ([Outcome.Skipped]), spawn tasks
// that join the run ([Group]), or run a graph of its own ([Job.Nested]).
//
// # Writing a scheduler
//
// [Engine.Run] is one [Scheduler]. Another, which spreads a run over machines as
// package temporal does, keeps the books in a [Ledger], and has engines elsewhere
// judge the run with [Engine.Admit] and do its jobs with [Engine.RunTask].
package engine
