package server

import (
	"context"
	"errors"
	"slices"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/policies"
)

// maxRecent is how many runs that have ended stay in memory, for clients that come a little late.
const maxRecent = 32

// A plan is a run that may start.
type plan struct {
	store.Launch
	// resumed is the run that it goes on with, if any.
	resumed *store.Run
}

// An ending is what a scheduler returned.
type ending struct {
	result *engine.Result
	err    error
}

// parse reads a workflow, which can name only files that the policy grants.
func (s *Server) parse(text []byte, name, dir string, policy policies.Policy, arguments store.Arguments) (*engine.Workflow, error) {
	done, err := s.turnToParse(text)
	if err != nil {
		return nil, err
	}
	defer done()
	workflow, err := formats.Parse(text, formats.Options{
		Policy: policy, Name: name, Dir: dir, Prompt: arguments.Prompt, Tool: arguments.Tool, Vars: arguments.Vars,
	})
	if err != nil {
		return nil, invalid("the workflow is invalid", err)
	}
	return workflow, nil
}

func (s *Server) planNew(text []byte, policy policies.Policy, arguments store.Arguments) (plan, error) {
	workflow, err := s.parse(text, "workflow", s.options.Dir, policy, arguments)
	return plan{Launch: store.Launch{Workflow: workflow, Arguments: arguments, Options: engine.Options{Policy: policy, Dir: s.options.Dir}}}, err
}

// planResume goes on with a run's workflow as it is stored, under the rights that both it and the server have.
func (s *Server) planResume(ctx context.Context, run *store.Run, from string) (p plan, err error) {
	p.resumed, p.From, p.File, p.Arguments = run, from, run.File, run.Arguments
	p.Options = engine.Options{Policy: s.options.Policy.Narrow(run.Policy), Dir: run.Dir}
	if p.Options.Pins, err = s.options.Store.Pins(ctx, run.ID); err != nil {
		return p, err
	}
	delete(p.Options.Pins, from)
	if p.Workflow, err = s.options.Store.Workflow(ctx, run.ID); err != nil || len(p.Workflow.Env) == 0 {
		return p, err
	}
	// The store has left the values of its variables out, so they are read again.
	p.Workflow, err = s.parse([]byte(p.Workflow.Source), p.Workflow.File, p.Workflow.Dir, p.Options.Policy, run.Arguments)
	return p, err
}

// launch takes a place in the queue, and only then has prepare read the request.
// It returns once the run is in the store. The run does not end with ctx.
func (s *Server) launch(ctx context.Context, prepare func() (plan, error)) (id string, ended <-chan ending, err error) {
	leave, err := s.admit(s.runs)
	if err != nil {
		return "", nil, err
	}
	var recording *store.Recording
	p, err := prepare()
	if err == nil && p.resumed != nil {
		recording, err = s.options.Store.Resume(ctx, p.resumed.ID)
	} else if err == nil {
		recording, err = s.options.Store.Begin(ctx)
	}
	if err != nil {
		leave()
		return "", nil, err
	}
	started, end := make(chan struct{}), make(chan ending, 1)
	go func() {
		result, err := s.conduct(recording, &p, started)
		leave()
		end <- ending{result, err}
	}()
	select {
	case <-started:
		return recording.ID(), end, nil
	case <-ctx.Done():
		return "", nil, ctx.Err()
	case early := <-end:
		if end <- early; early.result != nil {
			return recording.ID(), end, nil
		}
		if _, broken := errors.AsType[*store.Error](early.err); broken {
			return "", nil, early.err
		}
		return "", nil, invalid("the run cannot start", early.err)
	}
}

// conduct takes a run to its end, and closes started once it is stored.
func (s *Server) conduct(recording *store.Recording, p *plan, started chan<- struct{}) (*engine.Result, error) {
	ctx, cancel := context.WithCancel(s.lifetime)
	defer cancel()
	b := newBoard(recording.ID(), newEdition(), 0)
	if b.cancel = cancel; p.resumed != nil {
		b.resumes = p.resumed.Resumes + 1
	}
	var endTurn func()
	p.Scheduler, p.NoCache, p.Options.Parallel = s.options.Scheduler, s.options.NoCache, s.options.Parallel
	p.Options.OnEvent = func(e engine.Event) {
		s.metrics.observe(p.Workflow.Format, e)
		if b.hear(e); e.Type == engine.RunStarted {
			s.mu.Lock()
			s.live[b.id] = b
			s.mu.Unlock()
			close(started)
			// The run waits for this event to be taken. So one in the queue is
			// known to be valid, is listed, and can be resumed after a crash.
			endTurn = s.runs.turn(ctx)
		}
	}
	result, err := recording.Run(ctx, s.options.Engine, p.Launch)
	storeErr := recording.Close()
	if storeErr != nil {
		s.options.Log.Error("a run was not stored to its end", "run", b.id, "error", storeErr)
	}
	if endTurn == nil {
		return result, err
	}
	endTurn()
	if result == nil {
		s.options.Log.Error("the scheduler lost a run", "run", b.id, "error", err)
	}
	s.retire(b)
	return result, err
}

func (s *Server) retire(b *board) {
	b.mu.Lock()
	b.finish(store.Interrupted, b.start, 0) // unless the scheduler has told of its end
	b.mu.Unlock()

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.live[b.id] == b { // it may have been resumed already
		delete(s.live, b.id)
	}
	if s.recent = append(s.recent, b); len(s.recent) > maxRecent {
		s.recent = slices.Delete(s.recent, 0, 1)
	}
}
