package progress

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
	"github.com/sluice-run/sluice/engine"
)

const (
	barWidth  = 30
	nameWidth = 32
	// fullTimeline is the most tasks that all get a row. Of more, the notable ones do.
	fullTimeline = 40
	notableTasks = 15
)

// Timeline draws a row for each task, with a bar from its start to its end.
// In a long run, the tasks between two notable ones share a row.
func Timeline(run *engine.Result, all bool) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	shown := notable(run.Tasks)
	all = all || len(run.Tasks) <= fullTimeline
	span := max(run.DurationMs, 0.001)
	for i := range run.Tasks {
		_, end := offsets(run, &run.Tasks[i])
		span = max(span, end)
	}
	for from, to := 0, 0; from < len(run.Tasks); from = to {
		for to = from + 1; !all && !shown[from] && to < len(run.Tasks) && !shown[to]; {
			to++
		}
		tasks := run.Tasks[from:to]
		word, name, note := StatusWord(tasks[0].Status), clip(tasks[0].ID), rowNote(&tasks[0])
		if len(tasks) > 1 {
			word, name, note = "", "… "+render.Count(len(tasks), "task"), foldedNote(tasks)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", word, name, bar(run, tasks, span), note)
	}
	_ = table.Flush() // a Builder cannot fail
	return text.String()
}

// notable picks, by index, the first failures and then the slowest tasks.
func notable(tasks []engine.TaskResult) map[int]bool {
	order := make([]int, len(tasks))
	for i := range order {
		order[i] = i
	}
	weight := func(i int) float64 {
		switch task := &tasks[i]; {
		case task.Status == engine.Failure:
			return math.Inf(1)
		case task.Cached:
			return 0
		default:
			return task.DurationMs
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weight(b), weight(a)) })
	shown := map[int]bool{}
	for _, i := range order[:min(len(order), notableTasks)] {
		shown[i] = weight(i) > 0
	}
	return shown
}

// offsets returns a task's start and end in milliseconds from the run's start.
// They are negative for one that did not run then.
func offsets(run *engine.Result, task *engine.TaskResult) (start, end float64) {
	if task.StartedAt.Before(run.StartedAt) {
		return -1, -1
	}
	start = task.StartedAt.Sub(run.StartedAt).Seconds() * 1000
	return start, start + task.DurationMs
}

func bar(run *engine.Result, tasks []engine.TaskResult, span float64) string {
	cells := []rune(strings.Repeat("·", barWidth))
	for i := range tasks {
		if start, end := offsets(run, &tasks[i]); start >= 0 {
			first := min(int(start/span*barWidth), barWidth-1)
			for cell := first; cell < max(first+1, int(math.Round(end/span*barWidth))); cell++ {
				cells[cell] = '█'
			}
		}
	}
	return string(cells)
}

func rowNote(task *engine.TaskResult) string {
	note := TaskNote(task)
	if task.Tries > 1 {
		note += fmt.Sprintf(", %d tries", task.Tries)
	}
	if task.Error != nil {
		note = strings.TrimPrefix(note+", "+string(task.Error.Kind), ", ")
	}
	return note
}

func foldedNote(tasks []engine.TaskResult) string {
	words := []string{"ok", "cached", "pinned", "failed", "skipped", "cancelled", "pending"}
	counts := map[string]int{}
	var tokens engine.Tokens
	for i := range tasks {
		task, word := &tasks[i], StatusWord(tasks[i].Status)
		if task.Cached || task.Pinned {
			word = TaskNote(task)
		}
		counts[word]++
		tokens.Input, tokens.Output = tokens.Input+task.Tokens.Input, tokens.Output+task.Tokens.Output
	}
	return render.Tally(counts, words, words...) + TokensNote(tokens)
}

// clip keeps both ends of a long id, since those of a group differ at the end.
func clip(id string) string {
	name := []rune(render.OneLine(id))
	if len(name) <= nameWidth {
		return string(name)
	}
	return string(name[:nameWidth/2]) + "…" + string(name[len(name)-nameWidth/2+1:])
}
