package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/engine/steps/lambda"
	"github.com/sluice-run/sluice/sandbox"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type fixture struct {
	*Store
	tb     testing.TB
	runner *engine.Engine
}

func newFixture(tb testing.TB, dir string) fixture {
	s, box := must(Open(dir)), sandbox.New(sandbox.Options{})
	tb.Cleanup(func() { box.Close(); s.Close() })
	return fixture{s, tb, &engine.Engine{Sandbox: box, Steps: steps.Standard()}}
}

// record runs a workflow as a new run or, given an id, as that one.
func (f fixture) record(ctx context.Context, id string, launch Launch) *engine.Result {
	var recording *Recording
	if id == "" {
		recording = must(f.Begin(f.tb.Context()))
	} else {
		recording = must(f.Resume(f.tb.Context(), id))
	}
	result, err := recording.Run(ctx, f.runner, launch)
	if lost := recording.Close(); result == nil || lost != nil {
		f.tb.Error(err, lost)
	}
	return result
}

// chain makes tasks "0", "1" and so on, each of which depends on the one before.
func chain(scripts ...string) *engine.Workflow {
	workflow := &engine.Workflow{Name: "chain"}
	for i, source := range scripts {
		task := engine.Task{ID: fmt.Sprint(i), Step: lambda.Kind, Spec: lambda.Spec{Script: &sandbox.Script{Language: sandbox.JavaScript, Source: source}}}
		if i > 0 {
			task.DependsOn = []string{fmt.Sprint(i - 1)}
		}
		workflow.Tasks = append(workflow.Tasks, task)
	}
	return workflow
}

func TestResultIsWhatTheRunGave(t *testing.T) {
	f, ctx := newFixture(t, filepath.Join(t.TempDir(), "a ?#% b")), t.Context()
	launch := Launch{Workflow: chain("console.log('a'); return 'é\\0'.repeat(9000)", "throw Error('no')", "return 1"), Options: engine.Options{KeepOutputs: true}}
	for round := range 2 {
		result := f.record(ctx, "", launch)
		if got, want := must(json.Marshal(must(f.Result(ctx, result.RunID)))), must(json.Marshal(result)); string(got) != string(want) {
			t.Errorf("stored %.300s, want %.300s", got, want)
		}
		if calls := must(f.Calls(ctx, result.RunID, "0")); len(calls) != 1 || calls[0].Cached != (round == 1) || calls[0].Record == nil {
			t.Errorf("round %d has the calls %v", round, calls)
		}
	}
	if info := must(os.Stat(filepath.Join(f.dir, databaseFile+"-wal"))); info.Mode().Perm()&0o077 != 0 {
		t.Errorf("others may read the journal: %v", info.Mode())
	}
	if pruned := must(f.Prune(ctx, time.Now())); pruned.Runs != 2 || pruned.CacheEntries != 1 || pruned.Blobs != 1 || pruned.Bytes < 16<<10 {
		t.Errorf("pruned %+v", pruned)
	}
}

func TestResultsOutlastAResumeThatIsCutShort(t *testing.T) {
	f, ctx := newFixture(t, t.TempDir()), t.Context()
	launch := Launch{Workflow: chain("return 'a'", "return Math.random()")}
	first := f.record(ctx, "", launch)
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	f.record(cancelled, first.RunID, launch)
	f.record(ctx, first.RunID, Launch{Workflow: chain("throw 1", "return Math.random()")})
	if task := must(f.Result(ctx, first.RunID)).Tasks[1]; task.Status != engine.Skipped || task.Output != "" {
		t.Errorf("a task that was not reached shows as %+v", task)
	}
	if last := f.record(ctx, first.RunID, launch); last.Output != first.Output {
		t.Errorf("the task ran again: %s, and then %s", first.Output, last.Output)
	}
	launch.From = "0"
	if again := f.record(ctx, first.RunID, launch); again.Output == first.Output || again.Tasks[0].Cached {
		t.Errorf("From kept something: %+v", again.Tasks)
	}
}

func TestALiveRunIsNeitherResumedNorPruned(t *testing.T) {
	f, ctx := newFixture(t, t.TempDir()), t.Context()
	looked := false
	f.record(ctx, "", Launch{Workflow: chain("return 1", "return 2"), Options: engine.Options{OnEvent: func(event engine.Event) {
		if event.Type != engine.TaskStarted || event.Task.ID != "1" {
			return
		}
		looked = true
		if run := must(f.Find(ctx, "last")); run.Status != Running || run.Tasks != (Counts{Total: 2, Succeeded: 1}) {
			t.Errorf("the run is %+v", run)
		}
		if _, err := f.Resume(ctx, event.RunID); !errors.Is(err, ErrBusy) {
			t.Errorf("resuming gave %v", err)
		}
		if must(f.Prune(ctx, time.Now())).Runs != 0 {
			t.Error("it was pruned")
		}
	}}})
	if !looked {
		t.Error("the second task never started")
	}
}

func TestManyRunsAtOnce(t *testing.T) {
	f := newFixture(t, t.TempDir())
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() { f.record(t.Context(), "", Launch{Workflow: chain("return 1", "return Math.random()")}) })
	}
	runs.Wait()
	if listed := must(f.Runs(t.Context(), Query{Offset: 1})); len(listed) != 7 || listed[0].Tasks.Succeeded != 2 {
		t.Errorf("listed %+v", listed)
	}
}

func TestValuesOfVariablesAreLeftOutOfTheWorkflow(t *testing.T) {
	f, workflow := newFixture(t, t.TempDir()), chain("return '<secret value>'.length")
	t.Setenv("TOKEN", "<secret value>")
	t.Setenv("KEY", "language")
	workflow.Env = []string{"TOKEN", "KEY"}
	stored := must(f.Workflow(t.Context(), f.record(t.Context(), "", Launch{Workflow: workflow}).RunID))
	if script := must(engine.SpecOf[lambda.Spec](&stored.Tasks[0])).Script; script.Source != "return '${TOKEN}'.length" || script.Language != sandbox.JavaScript {
		t.Errorf("stored %+v", script)
	}
}

// restore makes a store of SQL statements.
func restore(t *testing.T, statements string) (dir string) {
	dir = t.TempDir()
	db := must(sql.Open("sqlite", filepath.Join(dir, databaseFile)))
	defer db.Close()
	must(db.Exec(statements))
	return dir
}

func TestANewerStoreIsLeftAlone(t *testing.T) {
	dir := restore(t, "CREATE TABLE future (x); PRAGMA user_version = 999")
	before := must(os.ReadFile(filepath.Join(dir, databaseFile)))
	if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), "upgrade sluice") {
		t.Errorf("opening gave %v", err)
	}
	if string(must(os.ReadFile(filepath.Join(dir, databaseFile)))) != string(before) {
		t.Error("the file was changed")
	}
}

func TestAStoreThatANewerReleaseTakesOverIsNoLongerWritten(t *testing.T) {
	f, ctx := newFixture(t, t.TempDir()), t.Context()
	recording := must(f.Begin(ctx))
	result, _ := recording.Run(ctx, f.runner, Launch{Workflow: chain("return 1", "return 2"), Options: engine.Options{OnEvent: func(event engine.Event) {
		if event.Type == engine.TaskFinished {
			must(f.db.Exec("PRAGMA user_version = 999"))
		}
	}}})
	if err := recording.Close(); err == nil || !strings.Contains(err.Error(), "upgrade sluice") || result.Output != "2" {
		t.Errorf("the run gave %q, and its recording %v", result.Output, err)
	}
	if stored := must(f.Result(ctx, result.RunID)).Tasks; stored[0].Status != engine.Success || stored[1].Status != engine.Cancelled {
		t.Errorf("stored %+v", stored)
	}
}

func TestAResultThatCannotBeReadRunsAgain(t *testing.T) {
	f, ctx := newFixture(t, t.TempDir()), t.Context()
	var warnings []string
	launch := Launch{Workflow: chain("return 'x'.repeat(2000)"), Options: engine.Options{OnEvent: func(event engine.Event) {
		if event.Type == engine.TaskWarned {
			warnings = append(warnings, event.Text)
		}
	}}}
	first := f.record(ctx, "", launch)
	must(f.db.Exec("DELETE FROM blobs; DELETE FROM blob_uses"))
	if again := f.record(ctx, first.RunID, launch); again.Output != first.Output || !strings.Contains(fmt.Sprint(warnings), "cannot be read") {
		t.Errorf("got %.20q and the warnings %q", again.Output, warnings)
	}
	if stored := must(f.Output(ctx, first.RunID)); stored != first.Output {
		t.Errorf("stored %.20q", stored)
	}
}

func TestReadersShareAFewConnections(t *testing.T) {
	f, ctx := newFixture(t, t.TempDir()), t.Context()
	run := f.record(ctx, "", Launch{Workflow: chain("return 'x'.repeat(2000)")})
	var readers sync.WaitGroup
	for range 20 * maxReaders {
		readers.Go(func() {
			if calls := must(f.Calls(ctx, run.RunID, "0")); calls[0].Output != run.Output || f.db.Stats().OpenConnections > 1+maxReaders {
				t.Errorf("read %.20q with %+v", calls[0].Output, f.db.Stats())
			}
		})
	}
	readers.Wait()
}

// BenchmarkChain runs 1,000 tiny lambdas that the cache has not seen.
func BenchmarkChain(b *testing.B) {
	const tasks = 1000
	for _, history := range []bool{false, true} {
		b.Run(fmt.Sprint("history=", history), func(b *testing.B) {
			f, scripts := newFixture(b, b.TempDir()), make([]string, tasks)
			for i := range scripts {
				scripts[i] = "return +tasks[0].transformerOutput + 1"
			}
			for round := 0; b.Loop(); round++ {
				if scripts[0] = fmt.Sprint("return ", round*tasks*2); history {
					f.record(b.Context(), "", Launch{Workflow: chain(scripts...)})
				} else {
					must(f.runner.Run(b.Context(), chain(scripts...), engine.Options{}))
				}
			}
			b.ReportMetric(milliseconds(b.Elapsed())/float64(b.N*tasks), "ms/task")
		})
	}
}
