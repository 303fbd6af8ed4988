package sandbox

import (
	"context"
	"errors"
	"maps"
	"strings"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/tape"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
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

// Call returns a call that replays the record. Put another Script in it to try
// a mended one: its imports are then read as they are now, under its Policy.
func (r *Record) Call() Call {
	call := r.call
	call.Replay = r
	return call
}

// Cacheable reports whether the call would give the same result for as long as
// [Sandbox.Key] is the same and [Sandbox.Unchanged] holds. One that fetched,
// wrote, or used the clock, randomness, a duration or its execution id would not.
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
func (r *Record) Effects() []Effect {
	effects := make([]Effect, len(r.tape.Effects))
	for i, e := range r.tape.Effects {
		effects[i] = Effect{Op: e.Request.Op, Name: e.Request.Name, From: e.Request.From, Method: e.Request.Method, Status: e.Reply.Status, Size: e.Size}
		if e.Error != nil {
			effects[i].Error = new(*e.Error)
		}
	}
	return effects
}

// Imports returns the code of the modules that a recorded script loaded, by
// absolute path. Packages and JSON files are not among them.
func (s *Sandbox) Imports(ctx context.Context, record *Record) map[string]string {
	call := &record.call
	live := s.newBroker(call.Policy, call.Dir, call.Script.Dir) // for the variables whose values the code repeats
	defer live.Close()
	imports := tape.NewPlayer(ctx, &record.tape, tape.Stage{Live: live, Dir: call.Dir, Zone: record.zone}).Imports()
	maps.DeleteFunc(imports, func(path, _ string) bool { return record.inPackage(path) })
	return imports
}

// startTape puts a player, a recorder, or both, between the worker and the broker.
func (s *session) startTape(ctx context.Context) {
	if record := s.call.Replay; record != nil {
		script, recorded := s.request.Script, record.call.Script
		s.player = tape.NewPlayer(ctx, &record.tape, tape.Stage{
			Live: s.broker, Dir: record.call.Dir, Zone: record.zone,
			ScriptDir: recorded.Dir, NewScriptDir: script.Dir, Mended: s.call.FreshImports || script.Source != recorded.Source,
		})
		s.world = s.player
		s.request.Zone, s.request.Funcs, s.request.Seed = record.zone, record.funcs, record.tape.Seed
		if s.request.Clock = record.tape.Clock; len(s.request.Clock) == 0 {
			s.request.Clock = []int64{record.tape.Start}
		}
	}
	if s.call.Record {
		// As much as the lambda could have held.
		s.recorder = tape.NewRecorder(s.world, s.request.Seed, min(maxRecord, int64(s.call.Policy.MaxMemory())))
		s.world = s.recorder
	}
}

// maxRecord bounds the bytes of files and replies that one record keeps.
const maxRecord = 128 << 20

// finishTape adds the record and a replay's doubts to the result, and returns how the call ended.
func (s *session) finishTape(err error) error {
	if s.recorder != nil {
		s.result.Record = s.record(s.report)
	}
	if s.player == nil {
		return err
	}
	doubts, lacked := s.player.Finish()
	s.result.Warnings = append(s.result.Warnings, doubts...)
	if lacked == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if err != nil && strings.Contains(err.Error(), lacked.Message) {
		lacked = runtimes.AsError(err) // which has the place as well
	}
	s.result.Output = "" // the lambda may have caught the error, and gone on without its answer
	lacked.Code = CodeUnrecorded
	return lacked
}

func (s *session) record(report *wire.Done) *Record {
	record := &Record{
		call: Call{Script: s.request.Script, Input: s.call.Input, Policy: s.call.Policy, Dir: s.request.Dir},
		zone: s.request.Zone, funcs: s.request.Funcs, hosts: s.broker.Hosts(), tape: s.recorder.Finish(),
	}
	if record.tape.Killed = report == nil; report != nil {
		record.tape.Clock, record.tape.Used = report.Clock[:min(len(report.Clock), wire.MaxReadings)], report.Used
	}
	return record
}
