package swarmsdk

import (
	"strings"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/engine/internal/schedule"
)

// A team is the agents of one node or swarm, and who may call whom.
type team struct {
	members []member
	index   map[string]int
	// calls holds the pairs of a caller and its delegate.
	calls map[[2]int]bool
}

func newTeam() *team { return &team{index: map[string]int{}, calls: map[[2]int]bool{}} }

type member struct {
	at        *document.Node
	spec      agentSpec
	delegates []int
}

// join returns the place in the team of the agent that is named, and adds it if need be.
func (r *reader) join(f document.Fields, t *team, name *document.Node) (int, bool) {
	agent := r.agents[name.Text]
	if agent == nil {
		f.Errorf(name, "references undefined agent '%s'", name.Text).Suggest(name.Text, r.agentNames)
		return 0, false
	}
	i, present := t.index[name.Text]
	if !present {
		if r.doc.Exhausted() {
			return 0, false
		}
		values, bytes := agent.weight()
		r.doc.Spend(name, values, bytes) // each node holds its own copy
		i = len(t.members)
		t.index[name.Text], t.members = i, append(t.members, member{at: name, spec: agent.agentSpec})
	}
	return i, true
}

func (r *reader) delegate(f document.Fields, t *team, from int, names []*document.Node) {
	functions := map[string]string{}
	for _, name := range names {
		to, ok := r.join(f, t, name)
		caller := &t.members[from]
		if !ok || t.calls[[2]int{from, to}] || !r.doc.Spend(name, 0, len(name.Text)) {
			continue
		}
		t.calls[[2]int{from, to}] = true
		function := functionName(name.Text)
		if other, taken := functions[function]; taken {
			f.Errorf(name, "the delegates '%s' and '%s' would both be the function %s", other, name.Text, function).Hint("rename one of them")
		}
		functions[function] = name.Text
		caller.delegates, caller.spec.Delegates = append(caller.delegates, to), append(caller.spec.Delegates, name.Text)
	}
}

// cast gives a node its lead, and the agents that the lead can reach.
func (t *team) cast(f document.Fields, lead int, spec *nodeSpec) {
	graph, names := make([]schedule.Node, len(t.members)), make([]*document.Node, len(t.members))
	for i := range t.members {
		graph[i].Needs, names[i] = t.members[i].delegates, t.members[i].at
	}
	reportCycles(f, "agents", graph, names)
	spec.Lead, spec.Agents = names[lead].Text, map[string]agentSpec{}
	for reached := []int{lead}; len(reached) > 0; reached = reached[1:] {
		m := &t.members[reached[0]]
		if _, seen := spec.Agents[m.at.Text]; !seen {
			spec.Agents[m.at.Text], reached = m.spec, append(reached, m.delegates...)
		}
	}
}

func reportCycles(f document.Fields, what string, graph []schedule.Node, names []*document.Node) (found bool) {
	for _, cycle := range schedule.Cycles(graph) {
		listed := make([]string, len(cycle))
		for n, i := range cycle {
			listed[n] = names[i].Text
		}
		f.Errorf(names[cycle[0]], "Circular dependency detected among the %s '%s'", what, strings.Join(listed, "', '"))
		found = true
	}
	return found
}

// nodeAgents reads a node's agents and its lead.
func (r *reader) nodeAgents(f document.Fields, spec *nodeSpec) {
	t := newTeam()
	for _, item := range f.List("agents").Items() {
		entry := r.doc.Fields(item, "an agent of node")
		entry.Name = f.Name
		entry.WarnUnknown("agent", "delegates_to", "reset_context")
		entry.Require("agent")
		name := r.name(entry, "agent")
		if name == nil {
			continue
		}
		if i, ok := r.join(f, t, name); ok {
			t.members[i].spec.KeepContext = !r.flag(entry, "reset_context", true)
			r.delegate(f, t, i, r.names(entry, "delegates_to"))
		}
	}
	lead := 0
	if name := r.name(f, "lead"); name != nil {
		size := len(t.members)
		if lead, _ = r.join(f, t, name); lead >= size && len(t.members) > size {
			f.Errorf(name, "its lead '%s' is not among its agents", name.Text).Hint("add it to them")
		}
	}
	if len(t.members) > 0 {
		t.cast(f, lead, spec)
	}
}

// swarm lowers a swarm as one node, named after its lead.
func (r *reader) swarm(f document.Fields) []engine.Task {
	f.WarnUnknown("name", "lead", "agents", "all_agents", "execution_timeout")
	f.Require("lead")
	f.Require("agents")
	t := newTeam()
	for _, name := range r.agentNames {
		r.join(f, t, r.agents[name].at)
	}
	for i := range t.members {
		name := t.members[i].at.Text
		agent := r.doc.Fields(nil, "agent")
		agent.Name = name
		r.delegate(agent, t, i, r.agents[name].delegates)
	}
	name := r.name(f, "lead")
	if name == nil {
		return nil
	}
	lead, ok := r.join(f, t, name)
	if !ok {
		return nil
	}
	spec := nodeSpec{Prompt: r.doc.Prompt}
	t.cast(f, lead, &spec)
	return []engine.Task{r.task(name, spec)}
}
