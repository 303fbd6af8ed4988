package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/sluice-run/sluice/cmd/sluice/internal/home"
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/store"
)

// aboutRun ends the help of each command that takes a RUN.
const aboutRun = `RUN is an id, the start of one, or "last".`

func (a *app) openStore() (*store.Store, error) {
	dir := home.History()
	if dir == "" {
		return nil, errors.New("there is no folder for the history, since neither HOME nor SLUICE_HOME is set")
	}
	return store.Open(dir)
}

// openRun opens the store, for the caller to close, and finds the run that an
// id, the start of one, or "last" names.
func (a *app) openRun(ctx context.Context, name string) (*store.Store, store.Run, error) {
	history, err := a.openStore()
	if err != nil {
		return nil, store.Run{}, err
	}
	run, err := history.Find(ctx, name)
	if err != nil {
		history.Close()
		return nil, store.Run{}, err
	}
	return history, run, nil
}

// A pastRun is a run in the open store.
type pastRun struct {
	store.Run
	history *store.Store
	result  *engine.Result
}

// withRun calls use with the named run and its result.
func (a *app) withRun(ctx context.Context, name string, use func(*pastRun) error) error {
	history, run, err := a.openRun(ctx, name)
	if err != nil {
		return err
	}
	defer history.Close()
	result, err := history.Result(ctx, run.ID)
	if err != nil {
		return err
	}
	return use(&pastRun{run, history, result})
}

// task returns one of the run's tasks, or an error that lists them.
func (past *pastRun) task(id string) (*engine.TaskResult, error) {
	const mostListed, mostCompared = 20, 1000
	var ids []string
	for i := range past.result.Tasks {
		if past.result.Tasks[i].ID == id {
			return &past.result.Tasks[i], nil
		}
		ids = append(ids, past.result.Tasks[i].ID)
	}
	hint := didYouMean("", id, ids[:min(len(ids), mostCompared)])
	if len(ids) > mostListed {
		ids = append(ids[:mostListed], "and others, which sluice show "+past.ID+" --all lists")
	}
	return nil, fmt.Errorf("run %s has no task %q\nit has: %s%s", past.ID, id, strings.Join(ids, ", "), hint)
}

// launch runs a workflow as a new run, and answers as the engine does. It also says whether all of the run was stored.
func (a *app) launch(ctx context.Context, runner *engine.Engine, launch store.Launch, noHistory bool) (result *engine.Result, recorded bool, err error) {
	if noHistory {
		// Without a store that opens, there is just no cache.
		if _, err := os.Stat(home.History()); err == nil && !launch.NoCache {
			if history, err := a.openStore(); err == nil {
				defer history.Close()
				launch.Options.Cache = history.Cached
			}
		}
		result, err = launch.Scheduler(ctx, launch.Workflow, launch.Options)
		return result, false, err
	}
	history, err := a.openStore()
	if err != nil {
		return nil, false, withoutHistory(err)
	}
	defer history.Close()
	recording, err := history.Begin(ctx)
	if err != nil {
		return nil, false, withoutHistory(err)
	}
	result, recorded, err = a.record(ctx, recording, runner, launch)
	if _, broken := errors.AsType[*store.Error](err); broken {
		err = withoutHistory(err)
	}
	return result, recorded, err
}

// record runs a recording and closes it. A store that fails on the way costs a warning, and not the result.
func (a *app) record(ctx context.Context, recording *store.Recording, runner *engine.Engine, launch store.Launch) (result *engine.Result, recorded bool, err error) {
	result, err = recording.Run(ctx, runner, launch)
	lost := recording.Close()
	if lost != nil {
		a.printWarning(fmt.Sprintf("%v; the run went on, and the rest of it is not recorded (--no-history records nothing)", lost))
	}
	return result, lost == nil, err
}

func withoutHistory(err error) error {
	return fmt.Errorf("%w\nrun without it with --no-history, or set SLUICE_HOME to another folder", err)
}
