// Package watch tells when a file that a piece of work read has changed.
//
// It polls, by path. So it sees a save by rename, a link that leads elsewhere,
// and a file that is not there yet, on any file system.
package watch

import (
	"context"
	"path/filepath"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// idle is how long workers stay warm while the user edits.
const idle = time.Hour

// A Session holds what outlasts a round of the work. A nil one notes nothing and keeps no workers.
type Session struct {
	round  *round
	box    *sandbox.Sandbox
	agents keptAgents
}

// NewSession returns a session whose first round is yet to begin.
func NewSession() *Session { return &Session{agents: keptAgents{turns: map[string]*agentTurn{}}} }

// Begin starts a round.
func (s *Session) Begin() { s.round = begin(s.round) }

// Empty reports whether the round has nothing to watch.
func (s *Session) Empty() bool { return len(s.round.read) == 0 }

// Wait ends the round. It calls ready with the number of files, and returns the
// first that has changed since the work read it, or ctx's error.
func (s *Session) Wait(ctx context.Context, ready func(files int)) (string, error) {
	return s.round.wait(ctx, ready)
}

// Close ends the session's workers.
func (s *Session) Close() {
	if s.box != nil {
		s.box.Close()
	}
}

// Sandbox returns the workers of the last round, or else new ones.
func (s *Session) Sandbox(options sandbox.Options) (box *sandbox.Sandbox, release func()) {
	if s == nil {
		box = sandbox.New(options)
		return box, func() { box.Close() }
	}
	if s.box == nil {
		options.IdleTimeout = idle
		s.box = sandbox.New(options)
	}
	return s.box, func() {}
}

// Source notes files that make up the work, such as its code.
func (s *Session) Source(paths ...string) {
	if s != nil {
		s.round.note(paths, true)
	}
}

// Read notes files and folders that the work looked at.
func (s *Session) Read(paths ...string) {
	if s != nil {
		s.round.note(paths, false)
	}
}

// Writes notes a file that the work itself may change.
func (s *Session) Writes(path string) {
	if s == nil || path == "" {
		return
	}
	if real, err := policies.ResolvePath("", path); err == nil {
		s.round.wrote(real)
	}
}

// Run runs a lambda, and notes what it used.
func (s *Session) Run(ctx context.Context, box *sandbox.Sandbox, call sandbox.Call) (sandbox.Result, error) {
	call.Record = s != nil
	result, err := box.Run(ctx, call)
	s.noteCall(result.Record)
	return result, err
}

// Workflow notes a workflow's file, and the files that it names if it could be read.
func (s *Session) Workflow(path string, workflow *engine.Workflow) {
	if s.Source(path); workflow != nil {
		s.Source(workflow.Files...)
	}
}

// noteCall notes what a lambda imported, looked at and wrote.
func (s *Session) noteCall(record *sandbox.Record) {
	if s == nil || record == nil {
		return
	}
	call := record.Call()
	for _, effect := range record.Effects() {
		switch effect.Op {
		case runtimes.OpModule:
			s.Source(joinPath(call.Dir, effect.Name))
		case runtimes.OpResolve:
			s.noteImport(effect)
		case runtimes.OpRead, runtimes.OpStat, runtimes.OpExists, runtimes.OpReadDir, runtimes.OpRealPath, runtimes.OpReadLink:
			s.Read(joinPath(call.Dir, effect.Name))
		default:
		}
	}
	s.round.wrote(record.Rights().Write...)
}

// noteImport notes the places where an import that failed could be mended.
func (s *Session) noteImport(effect sandbox.Effect) {
	switch {
	case effect.Error == nil:
	case strings.HasPrefix(effect.Name, ".") || filepath.IsAbs(effect.Name):
		path := joinPath(effect.From, effect.Name)
		s.Read(path, filepath.Dir(path))
	default:
		for dir := effect.From; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			s.Read(filepath.Join(dir, "package.json"), filepath.Join(dir, "node_modules", effect.Name))
		}
	}
}

// Follow returns options under which a run also tells the session what it uses.
func (s *Session) Follow(options engine.Options) engine.Options {
	if s == nil {
		return options
	}
	next := options.OnEvent
	options.Record = true
	options.OnEvent = func(event engine.Event) {
		switch event.Type {
		case engine.LambdaFinished:
			s.noteCall(event.Lambda.Record)
		case engine.TaskFinished:
			used := event.Result.Rights
			s.Read(used.Read...)
			s.round.wrote(used.Write...)
			if used.Shell {
				s.round.wroteUnseen()
			}
		default:
		}
		if next != nil {
			next(event)
		}
	}
	return options
}

func joinPath(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
