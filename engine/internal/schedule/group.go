package schedule

import "iter"

// A Group is the nodes that one node spawned. They start in order, and the
// spawner's dependents wait for them all.
type Group struct {
	// Parallel bounds the members that run at once, and MaxFailures is the
	// number of failures after which no more start. Zero is no bound.
	Parallel    int `json:"parallel,omitempty"`
	MaxFailures int `json:"maxFailures,omitempty"`

	// The fields below are the machine's own.

	First    int  `json:"first"`
	Size     int  `json:"size"`
	Admitted int  `json:"admitted,omitempty"`
	Ended    int  `json:"ended,omitempty"`
	Failures int  `json:"failures,omitempty"`
	Blocking bool `json:"blocking,omitempty"`
}

func (g *Group) gaveUp() bool { return g.MaxFailures > 0 && g.Failures >= g.MaxFailures }

func (g *Group) countFailure(member *Node) {
	g.Failures++
	g.Blocking = g.Blocking || member.OnFailure == Block
}

// Spawn ends a running node as Done, and appends members, which have no needs,
// as its group. A member cannot spawn.
func (m *Machine) Spawn(i int, group Group, members []Node) {
	group.First, group.Size = len(m.Nodes), len(members)
	m.Nodes[i].Group = &group
	for _, member := range members {
		member.Spawner = &i
		m.Nodes = append(m.Nodes, member)
	}
	m.Finish(i, Done)
}

// Members yields the nodes that node i spawned, if any.
func (m *Machine) Members(i int) iter.Seq[int] {
	return func(yield func(int) bool) {
		group := m.Nodes[i].Group
		for n := 0; group != nil && n < group.Size; n++ {
			if !yield(group.First + n) {
				return
			}
		}
	}
}

// Overrule turns a group's member that is Done into one that Failed, and
// reports whether it was such a member.
func (m *Machine) Overrule(i int) bool {
	member := &m.Nodes[i]
	if member.Spawner == nil || member.Status != Done {
		return false
	}
	member.Status = Failed
	m.Nodes[*member.Spawner].Group.countFailure(member)
	return true
}

func (m *Machine) endMember(member *Node) {
	group := m.Nodes[*member.Spawner].Group
	group.Ended++
	if member.Status == Failed {
		group.countFailure(member)
	}
	m.admit(*member.Spawner)
}

// admit queues as many members as may run, or settles the spawner after the last.
func (m *Machine) admit(spawner int) {
	g := m.Nodes[spawner].Group
	for g.Admitted < g.Size && (g.Parallel <= 0 || g.Admitted-g.Ended < g.Parallel) {
		m.Ready = append(m.Ready, g.First+g.Admitted)
		g.Admitted++
	}
	if g.Ended == g.Size {
		m.settle(spawner)
	}
}
