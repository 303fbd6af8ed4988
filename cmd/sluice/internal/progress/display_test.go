package progress

import (
	"strings"
	"testing"
	"time"

	"github.com/sluice-run/sluice/engine"
)

func TestBoardIsRedrawnInPlace(t *testing.T) {
	b := &board{height: func() int { return 4 }}
	start := time.Now()
	tasks := []engine.Task{{ID: "done"}, {ID: "two\nlines\x1b"}, {ID: "review"}, {ID: "off-screen"}}
	for i := range tasks {
		b.update(engine.Event{Type: engine.TaskStarted, Task: &tasks[i], Time: start})
	}
	b.update(engine.Event{Type: engine.TaskFinished, Task: &tasks[0]})
	b.update(engine.Event{Type: engine.TaskPhase, Task: &tasks[2], Text: "qc"})

	got := b.erase() + b.draw(1, 9, start.Add(1500*time.Millisecond)) + b.erase() + b.erase()
	want := "\x1b[?7lrunning   two lines\uFFFD (1.5s)\nrunning   review (1.5s, qc)\n1 of 9 done, 3 running\n\x1b[?7h\r\x1b[3A\x1b[J"
	if got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestProgressCountsSpawnedAndOverruledTasksOnce(t *testing.T) {
	var out strings.Builder
	p := New(&out, true, true)
	workflow := &engine.Workflow{Tasks: []engine.Task{{ID: "items"}, {ID: "merge", Hidden: true}}}
	group := &engine.Group{Tasks: []engine.Task{{ID: "item"}}}
	finish := func(task *engine.Task, result engine.TaskResult) {
		p.Show(engine.Event{Type: engine.TaskFinished, Task: task, Result: &result})
	}
	p.Show(engine.Event{Type: engine.RunStarted, Workflow: workflow})
	finish(&workflow.Tasks[0], engine.TaskResult{Status: engine.Success, Cached: true, Outcome: engine.Outcome{Group: group}})
	finish(&group.Tasks[0], engine.TaskResult{Status: engine.Success, Tries: 1, DurationMs: 1234})
	finish(&group.Tasks[0], engine.TaskResult{Status: engine.Failure})
	finish(&workflow.Tasks[1], engine.TaskResult{Status: engine.Success})
	p.Show(engine.Event{Type: engine.RunFinished, Run: &engine.Result{DurationMs: 42}})

	want := "ok        items (cached)\nok        item (1.2s)\nfailed    item\n1 ok, 1 failed in 42ms\n"
	if out.String() != want || p.total != 2 {
		t.Errorf("got %q of %d tasks, want %q of 2", out.String(), p.total, want)
	}
}
