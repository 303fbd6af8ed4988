package sandbox

import (
	"context"
	"maps"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/broker"
	"github.com/sluice-run/sluice/sandbox/internal/tape"
)

// A Record holds all that one call was given and told: its script, input and
// policy, what it read and fetched, its clock and its randomness. It does not
// hold the values of variables, the headers of requests, or cookies.
//
// Ask for one with [Call.Record]. It never changes, and is safe for concurrent use.
type Record struct {
	call  Call // with absolute folders
	zone  string
	funcs []string
	hosts []string // as HOST:PORT, those that redirects led to as well
	tape  tape.Tape
}

// CodeUnrecorded is the Code of the [Error] of a replay that asked for what its record lacks.
const CodeUnrecorded = "ERR_UNRECORDED"

// Call returns a call that replays the record. Its fields say what was run, on
// what input and under which policy.
func (r *Record) Call() Call {
	call := r.call
	call.Replay = r
	return call
}

// CallWith returns a call that runs another script against the record. Its data
// comes from the record, and its imports from the disk, under the call's Policy.
func (r *Record) CallWith(script Script) Call {
	call := r.Call()
	call.Script, call.mended = script, true
	return call
}

// Cacheable reports whether the call's result follows from what it was given and
// read. One that fetched, wrote, or used the clock, randomness, a duration or its
// execution id may give another result each time.
func (r *Record) Cacheable() bool { return r.tape.Pure() }

// An Effect is one thing that a recorded call asked of the world.
type Effect struct {
	Op runtimes.Op `json:"op"`
	// Name is the path, URL, variable, module or function.
	Name string `json:"name,omitempty"`
	// From is the folder in which the search for a module began.
	From   string `json:"from,omitempty"`
	Method string `json:"method,omitempty"`
	Status int    `json:"status,omitempty"`
	// Size is the number of bytes that it read, or else sent.
	Size int `json:"size,omitempty"`
	// Error is why it failed. A refusal has the kind "denied".
	Error *Error `json:"error,omitempty"`
}

// Effects lists what the call asked for, in the order of the answers.
func (r *Record) Effects() []Effect { return summarize(r.tape.Effects) }

func summarize(recorded []tape.Effect) []Effect {
	effects := make([]Effect, len(recorded))
	for i, e := range recorded {
		effects[i] = Effect{Op: e.Request.Op, Name: e.Request.Name, From: e.Request.From, Method: e.Request.Method, Status: e.Reply.Status, Size: e.Size}
		if e.Error != nil {
			effects[i].Error = new(*e.Error)
		}
	}
	return effects
}

// Imports returns the code of the modules that the script loaded, by absolute
// path. Packages and JSON files are not among them.
func (r *Record) Imports() map[string]string {
	live := broker.New(broker.Config{Policy: r.call.Policy}) // only for the variables whose values the code repeats
	defer live.Close()
	imports := tape.NewPlayer(context.Background(), &r.tape, tape.Stage{Live: live, Dir: r.call.Dir, Zone: r.zone}).Imports()
	maps.DeleteFunc(imports, func(path, _ string) bool { return r.inPackage(path) })
	return imports
}
