package prodigy

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/expr"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/vars"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// listStep runs one step of a list, with its tries and handlers.
type listStep struct{}

// A turn is one step under way.
type turn struct {
	*frame
	*step
	first bool
	// dir and ownEnv are the step's working_dir and env, with their values.
	dir    string
	ownEnv []variable
	tokens engine.Tokens
}

// A try is how one run of a step's command ended.
type try struct {
	stdout, stderr string
	exitCode       int
	duration       time.Duration
	skipped        bool
	err            error
}

func newTurn(job *engine.Job) (*turn, error) {
	spec, err := engine.SpecOf[stepSpec](job.Task)
	if err != nil {
		return nil, err
	}
	f, err := newFrame(job, spec.Settings, spec.Phase)
	if spec.First {
		f.Previous = nil
	}
	return &turn{frame: f, step: spec.Step, first: spec.First}, err
}

func (listStep) Run(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
	t, err := newTurn(job)
	if err != nil {
		return engine.Outcome{}, err
	}
	runs, err := t.prepare()
	switch {
	case err != nil:
		return t.finish(t.record(failed(err)))
	case !runs:
		return t.finish(try{skipped: true})
	}
	return t.finish(t.follow(ctx, t.mend(ctx, t.retry(ctx))))
}

func (listStep) Pin(job *engine.Job, output string) (engine.Outcome, error) {
	t, err := newTurn(job)
	if err != nil {
		return engine.Outcome{}, err
	}
	return t.finish(t.record(try{stdout: trimNewlines(output)}))
}

func (listStep) Veto(task *engine.Task, policy policies.Policy) error {
	spec, err := engine.SpecOf[stepSpec](task)
	if err != nil || !anyStep([]step{*spec.Step}, (*step).needsShell) {
		return err
	}
	return policy.CheckShell()
}

func (listStep) Scripts(task *engine.Task) ([]sandbox.Script, error) {
	spec, err := engine.SpecOf[stepSpec](task)
	if err != nil {
		return nil, err
	}
	return scriptsIn([]step{*spec.Step}), nil
}

// invalid returns the failure of a step that could not do what a key says.
func invalid(key string, err error) error {
	if known, ok := errors.AsType[*sandbox.Error](err); ok {
		named := *known
		named.Message = key + ": " + known.Message
		return &named
	}
	if _, refused := errors.AsType[*policies.Refusal](err); refused || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return runtimes.Errorf(sandbox.KindCommand, "%s: %v", key, err)
}

func failed(err error) try { return try{exitCode: 1, err: err} }

func trimNewlines(text string) string { return strings.TrimRight(text, "\n") }

// prepare reports whether the step is to run, and if so finds its env and directory.
func (t *turn) prepare() (bool, error) {
	if err := t.loadEnv(); err != nil {
		return false, err
	}
	if t.When != "" {
		condition, err := expr.Parse(t.When)
		holds := false
		if err == nil {
			holds, err = condition.Holds(t.lookup)
		}
		if err = t.orTooMuch(err); err != nil {
			return false, invalid("when", err)
		}
		if !holds {
			return false, nil
		}
	}
	var err error
	if t.ownEnv, err = t.expandEnv(t.Env); err != nil {
		return false, err
	}
	if t.dir, err = t.directory(); err != nil {
		return false, invalid("working_dir", err)
	}
	return true, nil
}

func (t *turn) finish(last try) (engine.Outcome, error) {
	if last.err == nil && !last.skipped {
		t.Previous = &previous{ID: t.job.Task.ID, Title: t.Name, Output: last.stdout}
		if t.Script != nil {
			t.Previous.Lambda = t.Script.Name
		}
	}
	return engine.Outcome{Output: last.stdout, State: vars.Encode(t.scope), Skipped: last.skipped, Tokens: t.tokens}, last.err
}
