// Package schedule decides which task of a graph runs next.
//
// A [Machine] does no I/O, reads no clock and starts no goroutine: the same calls
// give the same decisions. All of its state is in exported fields, so that it
// can be written as JSON between any two calls and carried on elsewhere. A
// driver calls [Machine.Next] until it has nothing more to say, and again after
// each [Machine.Finish]. The run is over when, after that, nothing is running.
package schedule

// A Status is how far a node has come.
type Status uint8

// The statuses of a node.
const (
	Waiting Status = iota
	Running
	Done    // it succeeded, or chose to skip itself
	Failed  // see Node.OnFailure
	Blocked // a failure upstream kept it from running
	Halted  // the run ended first
)

// A Consequence is what a node's failure does.
type Consequence uint8

// The consequences of a failure.
const (
	Block    Consequence = iota // dependents do not run, and the run fails
	Defer                       // dependents run, and the run fails
	Tolerate                    // dependents run, and the run can succeed
)

// A Node is one task, known by its index.
type Node struct {
	Needs     []int       `json:"needs,omitempty"`
	OnFailure Consequence `json:"onFailure,omitempty"`
	// Always runs the node even where a failure would block it.
	Always bool `json:"always,omitempty"`
	// Keep holds the node's result until the run ends.
	Keep bool `json:"keep,omitempty"`

	// The fields below are the machine's own.

	Status     Status `json:"status,omitempty"`
	Dependents []int  `json:"dependents,omitempty"`
	// Pending counts the needs that have not ended.
	Pending int `json:"pending,omitempty"`
	// Readers counts who may still read the result: each dependent, and the node itself.
	Readers int `json:"readers,omitempty"`
	// Group holds the nodes that this one spawned.
	Group *Group `json:"group,omitempty"`
	// Spawner is, for a member of a group, the node that spawned it.
	Spawner *int `json:"spawner,omitempty"`
}

// A Machine is the state of one run.
type Machine struct {
	Nodes    []Node `json:"nodes"`
	Parallel int    `json:"parallel"`
	Ready    []int  `json:"ready,omitempty"`
	Running  int    `json:"running,omitempty"`
	Stopped  bool   `json:"stopped,omitempty"`
	Unneeded []int  `json:"unneeded,omitempty"`
}

// New takes over nodes, which must hold no cycle, to run at most parallel at a time.
func New(nodes []Node, parallel int) *Machine {
	m := &Machine{Nodes: nodes, Parallel: max(parallel, 1)}
	for i := range nodes {
		node := &nodes[i]
		node.Readers++
		if node.Pending = len(node.Needs); node.Pending == 0 {
			m.Ready = append(m.Ready, i)
		}
		for _, need := range node.Needs {
			nodes[need].Dependents = append(nodes[need].Dependents, i)
			nodes[need].Readers++
		}
	}
	return m
}

// Next returns the next decision: a node that is now Running and must be
// started, or one that has ended as Blocked or Halted. With nothing to decide
// until a running node finishes, the status is Waiting.
func (m *Machine) Next() (int, Status) {
	if len(m.Ready) == 0 || m.Running >= m.Parallel {
		return 0, Waiting
	}
	i := m.Ready[0]
	m.Ready = m.Ready[1:]
	switch {
	case m.isBlocked(i):
		m.end(i, Blocked)
	case m.Stopped:
		m.end(i, Halted)
	default:
		m.Nodes[i].Status = Running
		m.Running++
	}
	return i, m.Nodes[i].Status
}

// Finish ends a running node as Done, Failed or Halted.
func (m *Machine) Finish(i int, status Status) {
	m.Running--
	m.Stopped = m.Stopped || status == Halted
	m.end(i, status)
}

// Stop lets no more nodes start.
func (m *Machine) Stop() { m.Stopped = true }

// TakeUnneeded returns the nodes whose results nothing will read again, each once.
func (m *Machine) TakeUnneeded() []int {
	unneeded := m.Unneeded
	m.Unneeded = nil
	return unneeded
}

// FailsRun reports whether a node has failed in a way that fails the run.
func (m *Machine) FailsRun(i int) bool {
	node := &m.Nodes[i]
	if node.Status != Failed {
		return false
	}
	return node.OnFailure != Tolerate || node.Spawner != nil && m.Nodes[*node.Spawner].Group.gaveUp()
}

// isBlocked is asked only when a node's turn comes, so that it sees failures
// that were declared after the fact.
func (m *Machine) isBlocked(i int) bool {
	node := &m.Nodes[i]
	if node.Spawner != nil {
		return m.Nodes[*node.Spawner].Group.gaveUp()
	}
	if node.Always {
		return false
	}
	for _, need := range node.Needs {
		if m.Nodes[need].blocks() {
			return true
		}
	}
	return false
}

func (n *Node) blocks() bool {
	if n.Group != nil {
		return n.Group.Blocking || n.Group.gaveUp()
	}
	return n.Status == Blocked || n.Status == Failed && n.OnFailure == Block
}

func (m *Machine) end(i int, status Status) {
	node := &m.Nodes[i]
	node.Status = status
	for _, need := range node.Needs {
		m.release(need)
	}
	switch {
	case node.Spawner != nil:
		m.endMember(node)
	case node.Group != nil:
		m.admit(i)
	default:
		m.settle(i)
	}
}

// settle lets a node's dependents go on.
func (m *Machine) settle(i int) {
	for _, dependent := range m.Nodes[i].Dependents {
		if m.Nodes[dependent].Pending--; m.Nodes[dependent].Pending == 0 {
			m.Ready = append(m.Ready, dependent)
		}
	}
	m.release(i)
}

func (m *Machine) release(i int) {
	node := &m.Nodes[i]
	if node.Readers--; node.Readers > 0 || node.Keep {
		return
	}
	m.Unneeded = append(m.Unneeded, i)
	for member := range m.Members(i) {
		m.Unneeded = append(m.Unneeded, member)
	}
}
