package store

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/enginetest"
	"github.com/sluice-run/sluice/sandbox"
)

// These tests hold every release to the stores that earlier ones wrote.

func openVersion(t *testing.T, version int) fixture {
	return newFixture(t, restore(t, string(must(os.ReadFile(fmt.Sprintf("testdata/version%d.sql", version))))))
}

func TestEveryVersionMigratesToTodaysSchema(t *testing.T) {
	const schema = "SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY name"
	want := newFixture(t, t.TempDir()).column(schema)
	for version := 1; version <= len(migrations()); version++ {
		if got := openVersion(t, version).column(schema); !slices.Equal(got, want) {
			t.Errorf("version %d has %q, and a new store %q", version, got, want)
		}
	}
}

func TestVersion1LosesNoField(t *testing.T) {
	f := openVersion(t, 1)
	u := f.unpacker(t.Context())
	reads := func(what, data string, value any) {
		if data != "" {
			enginetest.StillReads(t, what, []byte(data), value)
		}
	}
	for _, data := range f.column("SELECT summary FROM runs") {
		reads("run", data, new(storedRun))
	}
	for _, data := range f.column("SELECT inputs FROM runs") {
		var inputs storedInputs
		reads("inputs", data, &inputs)
		reads("workflow", u.text(inputs.Workflow), new(storedWorkflow))
	}
	for _, data := range f.column("SELECT result FROM tasks") {
		var task storedTask
		reads("task", data, &task)
		reads("group", u.text(task.Group), new(engine.Group))
	}
	for _, data := range f.column("SELECT result FROM calls") {
		var call storedCall
		reads("call", data, &call)
		reads("record", string(call.Record), &recordIn{unpacker: u})
	}
	if u.err != nil {
		t.Error(u.err)
	}
}

// A recordIn is a record as the store keeps it, with its large texts in blobs.
type recordIn struct {
	*unpacker
	record *sandbox.Record
}

func (r *recordIn) UnmarshalJSON(data []byte) (err error) {
	r.record, err = sandbox.DecodeRecord(data, r.blob)
	return err
}

func (r *recordIn) MarshalJSON() ([]byte, error) {
	return r.record.Encode(func(data string) (string, error) { return new(packer).text(data).Blob, nil })
}

func TestVersion1StillShows(t *testing.T) {
	f, ctx := openVersion(t, 1), t.Context()
	runs := must(f.Runs(ctx, Query{}))
	var shown []string
	for _, run := range runs {
		line := fmt.Sprintf("%s %s %d %q:", run.Name, run.Status, run.Tokens.Input, run.Prompt+run.Tool+run.Vars["WORD"]+run.Python)
		for _, task := range must(f.Result(ctx, run.ID)).Tasks {
			line += fmt.Sprintf(" %s=%s/%d", task.ID, task.Status, len(task.Output))
			if task.Cached {
				line += "/cached"
			}
		}
		shown = append(shown, line)
	}
	want := []string{
		`chain interrupted 0 "": 0=success/1 1=cancelled/0`,
		`tools success 0 "twice": twice.1=success/44 twice.2=success/48 twice=success/278`,
		`Note success 7 "Go": draft=success/5 publish=success/9`,
		`prodigy.yml success 0 "given": setup_1=success/5 setup_2=skipped/0 items=success/5 item_0=success/7 item_1=success/7 reduce_1=success/7`,
		`Every field failure 14 "/usr/bin/python3": pinned=success/3 ask=success/5 read=success/1503/cached roll=success/20 fail=failure/0 never=skipped/0`,
		`Every field failure 14 "/usr/bin/python3": pinned=success/3 ask=success/5/cached read=success/1503/cached roll=success/20/cached fail=failure/0 never=skipped/0`,
	}
	if !slices.Equal(shown, want) {
		t.Errorf("got:\n%s", strings.Join(shown, "\n"))
	}

	first := runs[len(runs)-1]
	read := must(f.Result(ctx, first.ID)).Tasks[2]
	if must(f.Pins(ctx, first.ID))["pinned"] != "abc" || !strings.Contains(must(f.Workflow(ctx, first.ID)).Source, "lambdaScript") || read.Logs[0].Text != "read" {
		t.Error("the pins, the source or the logs are lost")
	}
	if key := must(f.Calls(ctx, first.ID, "read"))[0].Key; f.Cached(nil, key).Output != read.Output {
		t.Error("the cache is lost")
	}
	for _, id := range []string{"read", "roll"} {
		call := must(f.Calls(ctx, first.ID, id))[0]
		if replayed := must(f.runner.Sandbox.Run(ctx, call.Record.Call())); replayed.Output != call.Output {
			t.Errorf("the replay of %s gave %q", id, replayed.Output)
		}
	}
	if must(f.Prune(ctx, time.Now().AddDate(100, 0, 0))).Runs != len(runs) || len(f.column("SELECT hash FROM blobs")) > 0 {
		t.Error("pruning left something")
	}
}

// What was paid for before an upgrade is kept after it, and the stored specs and states still run.
func TestVersion1StillResumes(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("the recorded runs need bash")
	}
	startModel(t)
	f, ctx := openVersion(t, 1), t.Context()
	for _, run := range must(f.Runs(ctx, Query{})) {
		before := must(f.Result(ctx, run.ID))
		launch := Launch{Workflow: must(f.Workflow(ctx, run.ID)), Options: engine.Options{
			Policy: run.Policy, Dir: t.TempDir(), Pins: must(f.Pins(ctx, run.ID)), KeepOutputs: true,
		}}
		for i, task := range f.record(ctx, run.ID, launch).Tasks {
			if was := before.Tasks[i]; was.Status == engine.Success && (!task.Cached && !task.Pinned || task.Output != was.Output) {
				t.Errorf("%s: task %s was not kept: %s", run.Name, task.ID, must(json.Marshal(task)))
			}
		}
		if run.Status != engine.Success {
			continue
		}
		for _, task := range slices.Backward(before.Tasks) {
			launch.From = task.ID
			if again := f.record(ctx, run.ID, launch); again.Status != engine.Success || again.Output != before.Output {
				t.Errorf("%s from %s gave %q (%v), not %q", run.Name, task.ID, again.Output, again.Error, before.Output)
			}
		}
	}
}
