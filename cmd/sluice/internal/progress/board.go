package progress

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
	"github.com/sluice-run/sluice/engine"
)

// maxRows is how many running tasks a board names.
const maxRows = 10

// A board is the last lines of a terminal, drawn again and again: the tasks
// that are running, and a count.
type board struct {
	height  func() int
	colour  bool
	running []boardRow
	drawn   int // lines on the screen now
}

type boardRow struct {
	task  *engine.Task
	since time.Time
	phase string
}

// boardFor returns nil unless out is a terminal that can move its cursor.
func boardFor(out io.Writer) *board {
	file, isFile := out.(*os.File)
	// Of Windows' consoles, only Windows Terminal takes escape codes unasked.
	if !isFile || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" || runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == "" {
		return nil
	}
	return &board{colour: os.Getenv("NO_COLOR") == "", height: func() int {
		if _, height, err := term.GetSize(int(file.Fd())); err == nil && height > 0 {
			return height
		}
		return 24
	}}
}

func (b *board) update(event engine.Event) {
	if event.Type == engine.TaskStarted {
		b.running = append(b.running, boardRow{task: event.Task, since: event.Time})
		return
	}
	i := slices.IndexFunc(b.running, func(row boardRow) bool { return row.task == event.Task })
	switch {
	case i < 0:
	case event.Type == engine.TaskPhase:
		b.running[i].phase = ", " + event.Text
		if attempt, ok := event.Details["attemptNumber"]; ok {
			b.running[i].phase = fmt.Sprintf(", %v, attempt %v", event.Details["phase"], attempt)
		}
	case event.Type == engine.TaskFinished:
		b.running = slices.Delete(b.running, i, i+1)
	}
}

// paint colours the word for a status.
func (b *board) paint(word string) string {
	if !b.colour {
		return word
	}
	code := "33"
	switch word {
	case "ok":
		code = "32"
	case "failed":
		code = "31"
	case "running":
		code = "36"
	}
	return "\x1b[" + code + "m" + word + "\x1b[0m"
}

// erase returns what takes the board off the screen.
func (b *board) erase() string {
	lines := b.drawn
	if b.drawn = 0; lines == 0 {
		return ""
	}
	return fmt.Sprintf("\r\x1b[%dA\x1b[J", lines)
}

// draw returns what puts it there. Wrapping is off meanwhile, so that each row
// is one line, however long it is.
func (b *board) draw(ended, total int, now time.Time) string {
	var text strings.Builder
	rows := b.running[:max(min(len(b.running), maxRows, b.height()-2), 0)]
	for _, row := range rows {
		label := fmt.Sprintf("%s (%.1fs%s)", row.task.ID, now.Sub(row.since).Seconds(), row.phase)
		fmt.Fprintf(&text, "%s   %s\n", b.paint("running"), strings.ReplaceAll(render.Harmless(label), "\n", " "))
	}
	fmt.Fprintf(&text, "%d of %d done, %d running\n", ended, total, len(b.running))
	b.drawn = len(rows) + 1
	return "\x1b[?7l" + text.String() + "\x1b[?7h"
}
