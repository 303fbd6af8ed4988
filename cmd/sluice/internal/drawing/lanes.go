package drawing

import (
	"slices"
	"strings"
)

const (
	maxLanes = 12
	free     = -1
)

// A row is the lines that lead down to a node, and those on a level with it.
type row struct{ above, beside string }

// lanes gives each node a column, in which its line runs down to the last of
// its dependents. It gives up on a graph that needs more than maxLanes.
func (g *Graph) lanes() (rows []row, fits bool) {
	last := make([]int, len(g.nodes)) // the last dependent; 0 for none
	for i, n := range g.nodes {
		for _, e := range n.needs {
			last[e.from] = i
		}
	}
	lanes := slices.Repeat([]int{free}, maxLanes)
	for i, n := range g.nodes {
		before := slices.Clone(lanes)
		var sources []int
		for _, e := range n.needs {
			lane := slices.Index(before, e.from)
			if sources = append(sources, lane); last[e.from] == i {
				lanes[lane] = free
			}
		}
		slices.Sort(sources)
		// A node carries on a line that ends in it, so that a chain stays straight.
		own := slices.Index(lanes, free)
		if ended := slices.IndexFunc(sources, func(lane int) bool { return lanes[lane] == free }); ended >= 0 {
			own = sources[ended]
		}
		if own < 0 {
			return nil, false
		}
		rows = append(rows, row{straight(before), junction(lanes, sources, own)})
		if last[i] > 0 {
			lanes[own] = i
		}
	}
	return rows, true
}

func straight(lanes []int) string {
	var line strings.Builder
	for _, owner := range lanes {
		if owner == free {
			line.WriteString("  ")
		} else {
			line.WriteString("│ ")
		}
	}
	return strings.TrimRight(line.String(), " ")
}

// junction draws the node in its own lane, with a line across from each source.
// The lanes are those that go on below.
func junction(lanes, sources []int, own int) string {
	left, right := own, own
	for _, lane := range sources {
		left, right = min(left, lane), max(right, lane)
	}
	var line strings.Builder
	for lane, owner := range lanes {
		across := " "
		if left <= lane && lane < right {
			across = "─"
		}
		switch {
		case lane == own:
			line.WriteString("●")
		case slices.Contains(sources, lane):
			line.WriteString(turn(owner != free, lane == left, lane == right))
		case owner != free:
			line.WriteString("│")
		default:
			line.WriteString(across)
		}
		line.WriteString(across)
	}
	return strings.TrimRight(line.String(), " ")
}

func turn(goesOn, leftmost, rightmost bool) string {
	switch {
	case goesOn && leftmost:
		return "├"
	case goesOn && rightmost:
		return "┤"
	case goesOn:
		return "┼"
	case leftmost:
		return "╰"
	case rightmost:
		return "╯"
	}
	return "┴"
}
