package engine

import (
	"errors"
	"strconv"
	"strings"

	"github.com/sluice-run/sluice/engine/internal/schedule"
	"github.com/sluice-run/sluice/engine/internal/suggest"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// maxSuggestions bounds the searches for a similar id, each of which reads all ids.
const maxSuggestions = 20

// maxProblems is how many problems of a graph are listed.
const maxProblems = 500

// Validate checks that the tasks form a graph that can run. Its error joins a
// *sandbox.Error for every problem.
func (w *Workflow) Validate() error { return errors.Join(link(w).problems...) }

// A graph is a workflow with its ids resolved to indexes.
type graph struct {
	workflow *Workflow
	index    map[string]int
	nodes    []schedule.Node
	output   []int
	problems []error
}

func link(w *Workflow) *graph {
	g := &graph{workflow: w, index: make(map[string]int, len(w.Tasks)), nodes: make([]schedule.Node, len(w.Tasks))}
	for i := range w.Tasks {
		g.addTask(i)
	}
	for i := range w.Tasks {
		g.addEdges(i)
	}
	for _, cycle := range schedule.Cycles(g.nodes) {
		g.report(&w.Tasks[cycle[0]], invalid("%s", g.describeCycle(cycle)))
	}
	g.findOutput()
	return g
}

func invalid(format string, args ...any) *sandbox.Error {
	return runtimes.Errorf(sandbox.KindSyntax, format, args...)
}

func (g *graph) report(task *Task, err error) {
	if len(g.problems) < maxProblems {
		g.problems = append(g.problems, task.problem(err))
	} else if len(g.problems) == maxProblems {
		g.problems = append(g.problems, task.problem(invalid("its problems, and any after it, are not listed")))
	}
}

// unknown reports an id that no task has, with the likely one as a hint.
func (g *graph) unknown(format, id string) *sandbox.Error {
	problem := invalid(format, id)
	if len(g.problems) >= maxSuggestions {
		return problem
	}
	ids := make([]string, len(g.workflow.Tasks))
	for i := range ids {
		ids[i] = g.workflow.Tasks[i].ID
	}
	if nearest, ok := suggest.Nearest(id, ids); ok {
		return problem.WithHint("did you mean %q?", nearest)
	}
	return problem
}

func nodeOf(task *Task) (schedule.Node, error) {
	node := schedule.Node{Always: task.Always}
	switch task.OnFailure {
	case SkipDependents:
		node.OnFailure = schedule.Block
	case ContinueAndFail:
		node.OnFailure = schedule.Defer
	case Continue:
		node.OnFailure = schedule.Tolerate
	default:
		return node, invalid("unknown OnFailure %q", task.OnFailure)
	}
	if task.ID == "" {
		return node, invalid("it needs an id")
	}
	return node, nil
}

func (g *graph) addTask(i int) {
	task := &g.workflow.Tasks[i]
	var err error
	if g.nodes[i], err = nodeOf(task); err != nil {
		g.report(task, err)
	}
	first, taken := g.index[task.ID]
	if !taken {
		g.index[task.ID] = i
		return
	}
	problem := invalid("duplicate id")
	if place := g.workflow.Tasks[first].Place; place.Line > 0 {
		problem = invalid("duplicate id, first used at %d:%d", place.Line, place.Column)
	}
	g.report(task, problem.WithHint("give each task an id of its own"))
}

// addEdges lists a task's dependencies first among its needs, and then what it comes after.
func (g *graph) addEdges(i int) {
	task := &g.workflow.Tasks[i]
	needs := make([]int, 0, len(task.DependsOn)+len(task.After))
	for _, ids := range [][]string{task.DependsOn, task.After} {
		for _, id := range ids {
			if need, ok := g.index[id]; ok {
				needs = append(needs, need)
			} else {
				g.report(task, g.unknown("unknown dependency %q", id))
			}
		}
	}
	g.nodes[i].Needs = needs
}

// describeCycle spells out a plain ring in order. Where rings cross, it lists the tasks.
func (g *graph) describeCycle(cycle []int) string {
	if len(cycle) == 1 {
		return "dependency cycle: it depends on itself"
	}
	next := make(map[int]int, len(cycle))
	for _, i := range cycle {
		next[i] = -1
	}
	ring := true
	for _, i := range cycle {
		for _, need := range g.nodes[i].Needs {
			if _, inside := next[need]; inside {
				ring = ring && (next[i] < 0 || next[i] == need)
				next[i] = need
			}
		}
	}
	order, separator := cycle, ", "
	if ring {
		order, separator = []int{cycle[0]}, " → "
		for range cycle {
			order = append(order, next[order[len(order)-1]])
		}
	}
	names := make([]string, len(order))
	for n, i := range order {
		names[n] = strconv.Quote(g.workflow.Tasks[i].ID)
	}
	return "dependency cycle: " + strings.Join(names, separator)
}

func (g *graph) findOutput() {
	w := g.workflow
	for _, id := range w.Output {
		if i, ok := g.index[id]; ok {
			g.output = append(g.output, i)
		} else {
			g.problems = append(g.problems, g.unknown("the output names an unknown task %q", id))
		}
	}
	if len(w.Output) == 0 && len(g.problems) == 0 {
		feeds := make([]bool, len(w.Tasks))
		for i := range w.Tasks {
			for _, need := range g.nodes[i].Needs[:len(w.Tasks[i].DependsOn)] {
				feeds[need] = true
			}
		}
		for i := range w.Tasks {
			if !feeds[i] && !w.Tasks[i].Hidden {
				g.output = append(g.output, i)
			}
		}
	}
	for _, i := range g.output {
		g.nodes[i].Keep = true
	}
}
