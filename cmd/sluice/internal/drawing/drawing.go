// Package drawing draws the graph of a workflow: as text, for Mermaid, or for Graphviz.
package drawing

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sluice-run/sluice/engine"
)

const (
	// maxBridges is how many edges may take the place of a hidden task. Past
	// it the task is drawn: between two wide stages it saves their product.
	maxBridges = 64
	maxLabel   = 100
)

// A Graph is what there is to draw.
type Graph struct {
	name string
	// nodes keeps the order of the file, as far as each comes after those that it needs.
	nodes []node
}

type node struct {
	id, title, kind string
	agent, hidden   bool
	needs           []edge
}

type edge struct {
	from int
	// orderOnly says that no output passes along it.
	orderOnly bool
}

// New returns the graph of a valid workflow. Unless all is set, it leaves out
// hidden tasks, and joins what comes before each to what comes after.
func New(workflow *engine.Workflow, all bool) *Graph {
	b := builder{
		graph: &Graph{name: label(workflow.Name)}, all: all,
		tasks: map[string]*engine.Task{}, dependents: map[string]int{}, reach: map[string][]edge{},
	}
	for i := range workflow.Tasks {
		task := &workflow.Tasks[i]
		b.tasks[task.ID] = task
		for _, id := range slices.Concat(task.DependsOn, task.After) {
			b.dependents[id]++
		}
	}
	for i := range workflow.Tasks {
		b.place(&workflow.Tasks[i])
	}
	return b.graph
}

type builder struct {
	graph      *Graph
	all        bool
	tasks      map[string]*engine.Task
	dependents map[string]int
	// reach holds, for each task that is placed, the edges that a dependency on it becomes.
	reach map[string][]edge
}

func (b *builder) place(task *engine.Task) []edge {
	if edges, placed := b.reach[task.ID]; placed {
		return edges
	}
	edges := b.needs(task)
	if b.all || !task.Hidden || len(edges) > 1 && len(edges)*b.dependents[task.ID] > maxBridges {
		n := node{id: label(task.ID), kind: label(task.Step), agent: task.Agent, hidden: task.Hidden, needs: edges}
		if task.Title != task.ID {
			n.title = label(task.Title)
		}
		if task.Agent {
			n.kind = "agent"
		} else if kind, ok := task.Labels["kind"].(string); ok {
			n.kind = label(kind)
		}
		edges = []edge{{from: len(b.graph.nodes)}}
		b.graph.nodes = append(b.graph.nodes, n)
	}
	b.reach[task.ID] = edges
	return edges
}

// needs returns one edge from each node that the task follows.
func (b *builder) needs(task *engine.Task) []edge {
	var edges []edge
	position := map[int]int{}
	for i, id := range slices.Concat(task.DependsOn, task.After) {
		for _, e := range b.place(b.tasks[id]) {
			e.orderOnly = e.orderOnly || i >= len(task.DependsOn)
			if at, seen := position[e.from]; seen {
				edges[at].orderOnly = edges[at].orderOnly && e.orderOnly
			} else {
				position[e.from], edges = len(edges), append(edges, e)
			}
		}
	}
	return edges
}

// label makes one short line of a text, without what would steer a terminal.
func label(text string) string {
	runes := []rune(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text))
	if len(runes) > maxLabel {
		runes = append(runes[:maxLabel], '…')
	}
	return string(runes)
}
