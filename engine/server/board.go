package server

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/store"
	"github.com/sluice-run/sluice/sandbox"
)

// A board is how one run stands, without its outputs and scripts. It follows
// the run's events if this server runs it, and is rebuilt from the store otherwise.
type board struct {
	id string
	// cancel is nil for a board that was rebuilt.
	cancel context.CancelFunc
	// changes feeds /v1's stream, and story Mimir's.
	changes, story feed

	mu      sync.Mutex // guards what follows
	outline outline    // until the run ends
	cards   []*card
	byID    map[string]*card
	status  engine.Status
	// resumes tells this time that the run ran from others.
	resumes    int
	start, end time.Time
	// started counts the tasks that have, and current is the last of them.
	started   int
	current   string
	cancelled bool
}

// A taskSummary is a task without its texts.
type taskSummary struct {
	ID         string         `json:"id"`
	Title      string         `json:"title"`
	Step       string         `json:"step"`
	Agent      bool           `json:"agent"`
	DependsOn  []string       `json:"dependsOn"`
	After      []string       `json:"after"`
	Status     engine.Status  `json:"status"`
	StartedAt  time.Time      `json:"startedAt,omitzero"`
	DurationMs float64        `json:"durationMs"`
	Cached     bool           `json:"cached"`
	Pinned     bool           `json:"pinned,omitempty"`
	Tokens     engine.Tokens  `json:"tokens,omitzero"`
	Error      *sandbox.Error `json:"error,omitempty"`
}

func summaryOf(n node) taskSummary {
	kind, _ := n.task.Labels["kind"].(string) // the format's own word for the step
	return taskSummary{
		ID: n.task.ID, Title: cmp.Or(n.task.Title, n.task.ID), Step: cmp.Or(kind, n.task.Step), Agent: n.task.Agent,
		DependsOn: n.dependsOn, After: n.after, Status: store.Pending,
	}
}

func (t *taskSummary) end(result *engine.TaskResult) {
	t.Status, t.StartedAt, t.DurationMs, t.Error = result.Status, result.StartedAt, result.DurationMs, result.Error
	t.Cached, t.Pinned, t.Tokens = result.Cached, result.Pinned, result.Tokens
}

// A card is a task on a board.
type card struct {
	taskSummary
	parallelGroup any
	preamble      string
	// progress is its place among the tasks that have started, or 0.
	progress int
	// size is that of its deliverable, or 0 if it has none.
	size int
}

func newBoard(id, edition string, resumes int) *board {
	return &board{
		id: id, resumes: resumes, status: store.Running, byID: map[string]*card{},
		changes: feed{edition: edition}, story: feed{edition: edition},
	}
}

// hear takes an event of a run of this server's.
func (b *board) hear(e engine.Event) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e.Type {
	case engine.RunStarted:
		b.begin(outline{e.Workflow.Tasks, map[string][]engine.Task{}}, e.Time)
	case engine.TaskStarted:
		b.startTask(e.Task.ID, e.Time)
	case engine.TaskPhase:
		b.tellPhase(e.Task.ID, e.Text, e.Details)
	case engine.TaskFinished:
		if group := e.Result.Group; group != nil {
			b.outline.groups[e.Task.ID] = group.Tasks
			b.redraw()
		}
		b.finishTask(e.Result)
	case engine.RunFinished:
		b.finish(e.Run.Status, e.Run.StartedAt, e.Run.DurationMs)
	default:
	}
}

func (b *board) begin(o outline, at time.Time) {
	b.outline, b.start = o, at
	b.arrange()
	b.tellStart()
}

// arrange gives each task of the outline its card, and returns those that are new or have new edges.
func (b *board) arrange() (changed []*card) {
	b.cards = nil
	for _, n := range b.outline.nodes() {
		c, known := b.byID[n.task.ID]
		if !known {
			c = &card{parallelGroup: n.task.Labels["parallelGroup"], preamble: n.task.AgentRole, taskSummary: summaryOf(n)}
			b.byID[c.ID] = c
		}
		if !known || !slices.Equal(c.DependsOn, n.dependsOn) || !slices.Equal(c.After, n.after) {
			c.DependsOn, c.After, changed = n.dependsOn, n.after, append(changed, c)
		}
		b.cards = append(b.cards, c)
	}
	return changed
}

func (b *board) redraw() {
	for _, c := range b.arrange() {
		b.changes.add("task", c.taskSummary)
	}
}

func (b *board) startTask(id string, at time.Time) {
	if c := b.byID[id]; c != nil {
		b.started++
		c.Status, c.StartedAt, c.progress, b.current = store.Running, at, b.started, id
		b.changes.add("task", c.taskSummary)
		b.story.add("task-start", b.aboutTask(c))
	}
}

func (b *board) finishTask(result *engine.TaskResult) {
	if c := b.byID[result.ID]; c != nil {
		c.end(result)
		head, body := deliverableOf(result)
		c.size = len(head) + len(body)
		b.changes.add("task", c.taskSummary)
		b.tellTaskEnd(c, result.Output)
	}
}

func (b *board) finish(status engine.Status, start time.Time, durationMs float64) {
	if b.status != store.Running {
		return
	}
	b.status, b.outline, b.current = status, outline{}, ""
	b.start, b.end = start, start.Add(time.Duration(durationMs*float64(time.Millisecond)))
	b.tellEnd()
	b.changes.close()
	b.story.close()
}

// interrupt cancels the run, and reports whether it was this server's and under way.
func (b *board) interrupt() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.cancel == nil || b.status != store.Running {
		return false
	}
	if !b.cancelled {
		b.cancelled = true
		b.tellCancel()
		b.cancel()
	}
	return true
}

func (b *board) summaries() []taskSummary {
	b.mu.Lock()
	defer b.mu.Unlock()
	summaries := make([]taskSummary, len(b.cards))
	for i, c := range b.cards {
		summaries[i] = c.taskSummary
	}
	return summaries
}
