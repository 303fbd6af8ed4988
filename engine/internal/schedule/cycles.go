package schedule

import "slices"

// Cycles returns each set of nodes that need one another, in order of index.
//
// This is Tarjan's search for strongly connected components, with a stack of
// its own so that the length of a chain does not matter.
func Cycles(nodes []Node) [][]int {
	type visit struct{ node, edge int }
	var (
		cycles  [][]int
		path    []visit
		open    []int                     // visited, and not yet in a component
		order   = make([]int, len(nodes)) // 1 + the place in open; 0 before the visit
		lowest  = make([]int, len(nodes))
		isFinal = make([]bool, len(nodes))
	)
	enter := func(i int) {
		open, path = append(open, i), append(path, visit{node: i})
		order[i], lowest[i] = len(open), len(open)
	}
	leave := func(i int) {
		component := open[order[i]-1:]
		open = open[:order[i]-1]
		for _, member := range component {
			isFinal[member] = true
		}
		if len(component) > 1 || slices.Contains(nodes[i].Needs, i) {
			cycles = append(cycles, slices.Sorted(slices.Values(component)))
		}
	}
	for root := range nodes {
		if order[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			at := &path[len(path)-1]
			i := at.node
			if at.edge == len(nodes[i].Needs) {
				if path = path[:len(path)-1]; lowest[i] == order[i] {
					leave(i)
				}
				continue
			}
			need := nodes[i].Needs[at.edge]
			if order[need] == 0 {
				enter(need) // and come back to this edge afterwards
				continue
			}
			at.edge++
			if !isFinal[need] {
				lowest[i] = min(lowest[i], lowest[need])
			}
		}
	}
	slices.SortFunc(cycles, func(a, b []int) int { return a[0] - b[0] })
	return cycles
}
