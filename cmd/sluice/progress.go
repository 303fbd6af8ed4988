package main

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"time"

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

// A progress shows the events of one run: a line for each task that ends and
// for each log entry, and below them, on a terminal, the tasks that are running.
type progress struct {
	out         io.Writer
	tasks, logs bool
	board       *board // nil unless out is a terminal

	mu      sync.Mutex
	pending bytes.Buffer
	timer   *time.Timer // nil unless the run is under way
	total   int
	ended   map[*engine.Task]engine.Status
}

func newProgress(out io.Writer, tasks, logs bool) *progress {
	p := &progress{out: out, tasks: tasks, logs: logs, ended: map[*engine.Task]engine.Status{}}
	if tasks {
		p.board = boardFor(out)
	}
	return p
}

func (p *progress) show(event engine.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch event.Type {
	case engine.RunStarted:
		p.expect(event.Workflow.Tasks)
		p.timer = time.AfterFunc(refresh, p.tick)
	case engine.RunFinished:
		p.timer.Stop()
		p.timer = nil
		p.summarise(event.Run)
		p.flush()
	case engine.TaskLogged:
		if p.logs {
			p.line(event.Log.String())
		}
	case engine.TaskWrote:
		if !event.Task.Agent { // a program streams whole lines, and a model pieces of words
			p.line(strings.TrimSuffix(event.Text, "\n"))
		}
	case engine.TaskWarned:
		p.line("warning: " + event.Text)
	default:
		if p.tasks {
			p.showTask(event)
		}
	}
	if p.pending.Len() > maxPending {
		p.flush()
	}
}

func (p *progress) expect(tasks []engine.Task) {
	for i := range tasks {
		if !tasks[i].Hidden {
			p.total++
		}
	}
}

func (p *progress) showTask(event engine.Event) {
	if event.Type == engine.TaskFinished && event.Result.Group != nil {
		p.expect(event.Result.Group.Tasks)
	}
	if event.Task.Hidden {
		return
	}
	if p.board != nil {
		p.board.update(event)
	}
	switch event.Type {
	case engine.TaskRetried:
		p.taskLine("retry", event.Task, "try "+strconv.Itoa(event.Result.Tries)+" failed: "+firstLine(event.Result.Error.Summary()))
	case engine.TaskFinished:
		result := event.Result
		p.ended[event.Task] = result.Status
		if p.board == nil || p.total < manyTasks || result.Status == engine.Failure {
			p.taskLine(statusWord(result.Status), event.Task, taskNote(result))
		}
	default: // the board has shown it
	}
}

func statusWord(status engine.Status) string {
	switch status {
	case engine.Success:
		return "ok"
	case engine.Failure:
		return "failed"
	default:
		return string(status)
	}
}

func taskNote(result *engine.TaskResult) string {
	switch {
	case result.Pinned:
		return "pinned"
	case result.Cached:
		return "cached"
	case result.Tries == 0:
		return ""
	}
	return formatMilliseconds(result.DurationMs) + tokensNote(result.Tokens)
}

func tokensNote(tokens engine.Tokens) string {
	if tokens == (engine.Tokens{}) {
		return ""
	}
	return fmt.Sprintf(", %d tokens in, %d out", tokens.Input, tokens.Output)
}

func formatMilliseconds(ms float64) string {
	switch {
	case ms < 10:
		return strconv.FormatFloat(ms, 'f', 1, 64) + "ms"
	case ms < 1000:
		return strconv.Itoa(int(ms)) + "ms"
	}
	return time.Duration(ms * float64(time.Millisecond)).Round(100 * time.Millisecond).String()
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

func (p *progress) line(text string) {
	p.pending.WriteString(harmless(text))
	p.pending.WriteByte('\n')
}

func (p *progress) taskLine(word string, task *engine.Task, note string) {
	const column = "          " // as wide as the longest word and a space
	if p.board != nil {
		p.pending.WriteString(p.board.paint(word))
	} else {
		p.pending.WriteString(word)
	}
	p.pending.WriteString(column[len(word):])
	if note == "" {
		p.line(task.ID)
	} else {
		p.line(task.ID + " (" + note + ")")
	}
}

func (p *progress) summarise(run *engine.Result) {
	if !p.tasks {
		return
	}
	counts := map[engine.Status]int{}
	for _, status := range p.ended {
		counts[status]++
	}
	var parts []string
	for _, status := range []engine.Status{engine.Success, engine.Failure, engine.Skipped, engine.Cancelled} {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[status], statusWord(status)))
		}
	}
	p.line(strings.Join(parts, ", ") + " in " + formatMilliseconds(run.DurationMs) + tokensNote(run.Tokens))
}

func (p *progress) tick() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.flush()
		p.timer.Reset(refresh)
	}
}

func (p *progress) flush() {
	text := p.pending.String()
	p.pending.Reset()
	if p.board != nil {
		if text = p.board.erase() + text; p.timer != nil {
			text += p.board.draw(len(p.ended), p.total, time.Now())
		}
	}
	if text != "" {
		_, _ = io.WriteString(p.out, text) // progress that cannot be shown does not fail a run
	}
}
