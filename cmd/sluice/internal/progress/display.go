// Package progress shows how the tasks of a run fare: as it goes, and afterwards on a timeline.
package progress

import (
	"bytes"
	"io"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
	"github.com/sluice-run/sluice/engine"
)

const (
	// refresh is how long lines wait to be written, so that a thousand quick
	// tasks cost a few writes and not a thousand.
	refresh = 80 * time.Millisecond
	// maxPending is how many bytes may wait.
	maxPending = 64 << 10
	// manyTasks is the size of a run from which a terminal counts successes instead of listing them.
	manyTasks = 200
)

// A Display shows the events of one run: a line for each task that ends and
// for each log entry, and below them, on a terminal, the tasks that are running.
type Display struct {
	out         io.Writer
	tasks, logs bool
	board       *board // nil unless out is a terminal

	mu      sync.Mutex
	pending bytes.Buffer
	timer   *time.Timer // nil unless the run is under way
	total   int
	ended   map[*engine.Task]engine.Status
}

// New returns a display that writes to out, with or without the lines for tasks and for logs.
func New(out io.Writer, tasks, logs bool) *Display {
	d := &Display{out: out, tasks: tasks, logs: logs, ended: map[*engine.Task]engine.Status{}}
	if tasks {
		d.board = boardFor(out)
	}
	return d
}

// Show takes the next event of the run.
func (d *Display) Show(event engine.Event) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch event.Type {
	case engine.RunStarted:
		d.expect(event.Workflow.Tasks)
		d.timer = time.AfterFunc(refresh, d.tick)
	case engine.RunFinished:
		d.timer.Stop()
		d.timer = nil
		d.summarise(event.Run)
		d.flush()
	case engine.TaskLogged:
		if d.logs {
			d.line(event.Log.String())
		}
	case engine.TaskWrote:
		if !event.Task.Agent { // a program streams whole lines, and a model pieces of words
			d.line(strings.TrimSuffix(event.Text, "\n"))
		}
	case engine.TaskWarned:
		d.line("warning: " + event.Text)
	default:
		if d.tasks {
			d.showTask(event)
		}
	}
	if d.pending.Len() > maxPending {
		d.flush()
	}
}

func (d *Display) expect(tasks []engine.Task) {
	for i := range tasks {
		if !tasks[i].Hidden {
			d.total++
		}
	}
}

func (d *Display) showTask(event engine.Event) {
	if event.Type == engine.TaskFinished && event.Result.Group != nil {
		d.expect(event.Result.Group.Tasks)
	}
	if event.Task.Hidden {
		return
	}
	if d.board != nil {
		d.board.update(event)
	}
	switch event.Type {
	case engine.TaskRetried:
		d.taskLine("retry", event.Task, "try "+strconv.Itoa(event.Result.Tries)+" failed: "+render.FirstLine(event.Result.Error.Summary()))
	case engine.TaskFinished:
		result := event.Result
		d.ended[event.Task] = result.Status
		if d.board == nil || d.total < manyTasks || result.Status == engine.Failure {
			d.taskLine(StatusWord(result.Status), event.Task, TaskNote(result))
		}
	default: // the board has shown it
	}
}

func (d *Display) line(text string) {
	d.pending.WriteString(render.Harmless(text))
	d.pending.WriteByte('\n')
}

func (d *Display) taskLine(word string, task *engine.Task, note string) {
	const column = "          " // as wide as the longest word and a space
	if d.board != nil {
		d.pending.WriteString(d.board.paint(word))
	} else {
		d.pending.WriteString(word)
	}
	d.pending.WriteString(column[len(word):])
	if note == "" {
		d.line(task.ID)
	} else {
		d.line(task.ID + " (" + note + ")")
	}
}

func (d *Display) summarise(run *engine.Result) {
	if !d.tasks {
		return
	}
	counts := map[engine.Status]int{}
	for _, status := range d.ended {
		counts[status]++
	}
	ended := render.Tally(counts, []engine.Status{engine.Success, engine.Failure, engine.Skipped, engine.Cancelled}, "ok", "failed", "skipped", "cancelled")
	d.line(ended + " in " + render.Milliseconds(run.DurationMs) + TokensNote(run.Tokens))
}

func (d *Display) tick() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.timer != nil {
		d.flush()
		d.timer.Reset(refresh)
	}
}

func (d *Display) flush() {
	text := d.pending.String()
	d.pending.Reset()
	if d.board != nil {
		if text = d.board.erase() + text; d.timer != nil {
			text += d.board.draw(len(d.ended), d.total, time.Now())
		}
	}
	if text != "" {
		_, _ = io.WriteString(d.out, text) // progress that cannot be shown does not fail a run
	}
}
