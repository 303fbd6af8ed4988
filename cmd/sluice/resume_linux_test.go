package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/store"
)

const chainTasks = 12

// A chainDir is a folder with a chain of lambdas, each of which adds a line to a file when it runs.
type chainDir string

func newChainDir(t *testing.T) chainDir {
	var tasks []map[string]any
	for i := range chainTasks {
		tasks = append(tasks, map[string]any{
			"id": fmt.Sprint("t", i), "taskType": "transformer", "dependencies": []string{fmt.Sprint("t", i-1)}[:min(i, 1)],
			"lambdaScript": `require('fs').appendFileSync('ran', meta.transformerId + '\n'); return (tasks[0]?.transformerOutput ?? '') + 'x'`,
		})
	}
	dir := t.TempDir()
	data, err := json.Marshal(map[string]any{"tasks": tasks})
	if err := errors.Join(err, os.WriteFile(filepath.Join(dir, "flow.json"), data, 0o600)); err != nil {
		t.Fatal(err)
	}
	return chainDir(dir)
}

func (d chainDir) sluice(args ...string) *exec.Cmd {
	cmd := exec.Command("sluice", append(args, "--allow-write", ".")...)
	cmd.Dir, cmd.Env = string(d), append(os.Environ(), "SLUICE_HOME="+string(d))
	return cmd
}

func (d chainDir) ran() string {
	data, _ := os.ReadFile(filepath.Join(string(d), "ran")) // it is missing at first
	return string(data)
}

func (d chainDir) history(t *testing.T) *store.Store {
	history, err := store.Open(filepath.Join(string(d), "history"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { history.Close() })
	return history
}

// killAfter starts a run, and kills it a moment after so many of its tasks have begun.
func (d chainDir) killAfter(t *testing.T, tasks int, moment time.Duration) {
	cmd := d.sluice("run", "flow.json")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); strings.Count(d.ran(), "\n") < tasks && time.Now().Before(deadline); {
		time.Sleep(100 * time.Microsecond)
	}
	time.Sleep(moment)
	_, _ = cmd.Process.Kill(), cmd.Wait() // it may have ended by itself
}

func TestResumeAfterSIGKILL(t *testing.T) {
	interrupted := 0
	for seed := range uint64(50) {
		random, d := rand.New(rand.NewPCG(seed, 0)), newChainDir(t)
		d.killAfter(t, 1+random.IntN(chainTasks), time.Duration(random.IntN(500))*time.Microsecond)
		history := d.history(t)
		run, err := history.Find(t.Context(), "last")
		if err != nil {
			t.Fatal(err)
		}
		if run.Status == store.Interrupted {
			interrupted++
		}
		before, recorded := d.ran(), run.Tasks.Succeeded
		if begun := strings.Count(before, "\n"); recorded < begun-1 {
			t.Errorf("seed %d: %d tasks began, and only %d were stored", seed, begun, recorded)
		}
		if output, err := d.sluice("resume", "last").Output(); err != nil || string(output) != strings.Repeat("x", chainTasks)+"\n" {
			t.Errorf("seed %d: the resume gave %q, %v", seed, output, err)
		}
		for i := recorded; i < chainTasks; i++ {
			before += fmt.Sprint("t", i, "\n")
		}
		if d.ran() != before {
			t.Errorf("seed %d: ran %q, want %q", seed, d.ran(), before)
		}
	}
	if t.Log(interrupted, "runs were interrupted"); interrupted == 0 {
		t.Error("every run ended before it was killed")
	}
}

func TestProcessesShareANewStore(t *testing.T) {
	const processes = 8
	d := newChainDir(t)
	var all sync.WaitGroup
	for range processes {
		all.Go(func() {
			if output, err := d.sluice("run", "flow.json").CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, output)
			}
		})
	}
	all.Wait()
	runs, err := d.history(t).Runs(t.Context(), store.Query{})
	if len(runs) != processes {
		t.Errorf("%d runs were stored: %v", len(runs), err)
	}
	for _, run := range runs {
		if run.Status != engine.Success {
			t.Errorf("stored %+v", run)
		}
	}
}
