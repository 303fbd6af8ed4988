package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/store"
)

// historyDir returns the folder of the store, or "" if the user has no home.
func historyDir() string {
	if home := os.Getenv("SLUICE_HOME"); home != "" {
		return filepath.Join(home, "history")
	}
	state := os.Getenv("XDG_STATE_HOME")
	if home, err := os.UserHomeDir(); err == nil && !filepath.IsAbs(state) {
		switch runtime.GOOS {
		case "windows":
			state = os.Getenv("LocalAppData")
		case "darwin":
			state = filepath.Join(home, "Library", "Application Support")
		default:
			state = filepath.Join(home, ".local", "state")
		}
	}
	if !filepath.IsAbs(state) {
		return ""
	}
	return filepath.Join(state, "sluice", "history")
}

func (a *app) openStore() (*store.Store, error) {
	dir := historyDir()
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

// launch runs a workflow as a new run, and answers as the engine does. It also says whether all of the run was stored.
func (a *app) launch(ctx context.Context, runner *engine.Engine, launch store.Launch, noHistory bool) (result *engine.Result, recorded bool, err error) {
	if noHistory {
		// Without a store that opens, there is just no cache.
		if _, err := os.Stat(historyDir()); err == nil && !launch.NoCache {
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
