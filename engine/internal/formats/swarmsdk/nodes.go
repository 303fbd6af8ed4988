package swarmsdk

import (
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/engine/internal/schedule"
)

// workflow lowers the nodes, in the order of the file.
func (r *reader) workflow(f document.Fields) []engine.Task {
	f.WarnUnknown("name", "start_node", "nodes", "agents", "all_agents", "execution_timeout")
	f.Require("start_node")
	f.Require("nodes")
	if !r.doc.AllowsTasks(f.Get("nodes"), f.Get("nodes").Len()) {
		return nil
	}
	var names []*document.Node
	var nodes []document.Fields
	index := map[string]int{}
	for name, value := range r.doc.Fields(f.Value("nodes"), "nodes").Pairs() {
		if _, twice := index[name.Text]; twice {
			continue // the parser has reported it
		}
		if value.Is(document.Null) {
			value = nil
		}
		node := r.doc.Fields(value, "node")
		node.Name, index[name.Text] = name.Text, len(nodes)
		names, nodes, r.nodeNames = append(names, name), append(nodes, node), append(r.nodeNames, name.Text)
	}
	graph := make([]schedule.Node, len(nodes))
	for i, node := range nodes {
		graph[i].Needs = r.dependencies(node, index)
	}
	start := r.startNode(f, index, graph)
	tasks := make([]engine.Task, len(nodes))
	for i, node := range nodes {
		spec := r.node(node, names[i])
		if i == start {
			spec.Prompt = r.doc.Prompt
		}
		tasks[i] = r.task(names[i], spec)
	}
	if !reportCycles(f, "nodes", graph, names) {
		chain(tasks, graph, start)
	}
	return tasks
}

func (r *reader) dependencies(f document.Fields, index map[string]int) []int {
	var needs []int
	for _, name := range r.names(f, "dependencies") {
		if need, ok := index[name.Text]; ok {
			needs = append(needs, need)
		} else {
			f.Errorf(name, "depends on undefined node '%s'", name.Text).Suggest(name.Text, r.nodeNames)
		}
	}
	return needs
}

// startNode returns -1 unless the file names a node that can start.
func (r *reader) startNode(f document.Fields, index map[string]int, graph []schedule.Node) int {
	name := r.name(f, "start_node")
	if name == nil {
		return -1
	}
	switch start, ok := index[name.Text]; {
	case !ok:
		f.Errorf(name, "start_node '%s' not found", name.Text).Suggest(name.Text, r.nodeNames)
	case len(graph[start].Needs) > 0:
		f.Errorf(name, "start_node must have no dependencies, and '%s' has", name.Text)
	default:
		return start
	}
	return -1
}

// chain gives the tasks their dependencies, and puts each after the one that
// SwarmSDK's queue holds before it.
func chain(tasks []engine.Task, graph []schedule.Node, start int) {
	var queue []int
	if start >= 0 {
		queue = append(queue, start)
	}
	pending, dependents := make([]int, len(tasks)), make([][]int, len(tasks))
	for i := range graph {
		for _, need := range graph[i].Needs {
			tasks[i].DependsOn, dependents[need] = append(tasks[i].DependsOn, tasks[need].ID), append(dependents[need], i)
		}
		if pending[i] = len(graph[i].Needs); pending[i] == 0 && i != start {
			queue = append(queue, i)
		}
	}
	for turn := 0; turn < len(queue); turn++ {
		i := queue[turn]
		// Job.State finds the state of a last dependency without a second edge.
		if needs := graph[i].Needs; turn > 0 && (len(needs) == 0 || needs[len(needs)-1] != queue[turn-1]) {
			tasks[i].After = []string{tasks[queue[turn-1]].ID}
		}
		for _, dependent := range dependents[i] {
			if pending[dependent]--; pending[dependent] == 0 {
				queue = append(queue, dependent)
			}
		}
	}
}

func (r *reader) task(name *document.Node, spec nodeSpec) engine.Task {
	task := engine.Task{ID: name.Text, Step: kindNode, Spec: spec, Agent: spec.Lead != "", AgentRole: spec.Lead, Place: r.doc.Place(name)}
	if !task.Agent {
		task.Labels = map[string]any{"kind": "transformer"}
	}
	return task
}

func (r *reader) node(f document.Fields, name *document.Node) nodeSpec {
	f.WarnUnknown("dependencies", "agents", "lead", "input_command", "input_lambda", "input_timeout",
		"output_command", "output_lambda", "output_timeout")
	spec := nodeSpec{Input: r.transformer(f, input), Output: r.transformer(f, output)}
	r.nodeAgents(f, &spec)
	if f.Get("agents").Len() == 0 && spec.Input == nil && spec.Output == nil {
		f.Errorf(name, "a node without agents must have at least one transformer").
			Hint("give it an input_lambda, output_lambda, input_command or output_command")
	}
	return spec
}

func (r *reader) transformer(f document.Fields, on side) *transformer {
	command, lambda, timeout := string(on)+"_command", string(on)+"_lambda", string(on)+"_timeout"
	t := &transformer{Command: f.Text(command), Timeout: r.duration(f, timeout)}
	if t.Command != "" {
		t.Values = r.variables.valuesFor(r.doc, f.Get(command), false)
	}
	if r.known(f, lambda) != nil {
		t.Script = f.Script(lambda, "")
	}
	switch hasCommand, hasLambda := f.Value(command) != nil, f.Value(lambda) != nil; {
	case hasCommand && hasLambda:
		f.Errorf(f.Get(lambda), "it has both %s and %s", command, lambda).Hint("keep one of them")
	case !hasCommand && !hasLambda:
		if t.Timeout > 0 {
			r.doc.Warnf(f.Get(timeout), "node %q: %s has no effect without %s or %s", f.Name, timeout, command, lambda)
		}
		return nil
	}
	return t
}
