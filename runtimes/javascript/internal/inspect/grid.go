package inspect

import (
	"math"
	"slices"
	"strings"
)

const separator = ", "

// A grid sets the many short items of a list in columns.
type grid struct {
	cells       []string
	hasNote     bool // the last cell is "... n more items", and gets its own row
	alignRight  bool
	room        float64 // the width of a line, which may be infinite
	mostColumns int
}

// rows returns the lines of the grid, or its cells where columns would not help.
func (g grid) rows() []string {
	items := g.cells
	if g.hasNote {
		items = items[:len(items)-1]
	}
	widths := make([]int, len(items))
	for i, item := range items {
		widths[i] = displayWidth(item)
	}
	count := g.columnCount(widths)
	if count <= 1 {
		return g.cells
	}
	columns := make([]int, count)
	for i, w := range widths {
		columns[i%count] = max(columns[i%count], w)
	}

	var rows []string
	var row strings.Builder
	for i, item := range items {
		padding := strings.Repeat(" ", columns[i%count]-widths[i])
		if g.alignRight {
			row.WriteString(padding)
			padding = ""
		}
		row.WriteString(item)
		if (i+1)%count != 0 && i+1 < len(items) {
			row.WriteString(separator + padding)
			continue
		}
		rows = append(rows, row.String())
		row.Reset()
	}
	return append(rows, g.cells[len(items):]...)
}

// columnCount aims at a block that looks square. The figures are Node's.
func (g grid) columnCount(widths []int) int {
	const characterAspect = 2.5
	total := 0.0
	for _, w := range widths {
		total += float64(w + len(separator))
	}
	widest := slices.Max(widths)
	slot := float64(widest + len(separator))
	isUneven := total/slot <= 5 && widest > 6
	if slot*3 >= g.room || isUneven {
		return 1
	}
	typical := max(slot-3-math.Sqrt(slot-total/float64(len(g.cells))), 1)
	square := math.Round(math.Sqrt(characterAspect*typical*float64(len(widths))) / typical)
	return int(min(square, math.Floor(g.room/slot), float64(g.mostColumns)))
}
