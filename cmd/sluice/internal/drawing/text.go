package drawing

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
)

// Text returns the graph for a terminal: a row for each task, joined by lines.
// A graph too wide for the eye to follow its lines is listed stage by stage.
func (g *Graph) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n", g.name, render.Count(len(g.nodes), "task"))
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	rows, fits := g.lanes()
	if fits {
		for i, row := range rows {
			fmt.Fprintf(table, "%s\t\t\t\n%s\t%s\n", row.above, row.beside, g.describe(i, false))
		}
	} else {
		for depth, stage := range g.stages() {
			fmt.Fprintf(table, "\nStage %d: %s\n", depth+1, render.Count(len(stage), "task"))
			for _, i := range stage {
				fmt.Fprintf(table, "\t%s\n", g.describe(i, true))
			}
		}
	}
	_ = table.Flush() // a strings.Builder does not fail

	var trimmed strings.Builder
	for line := range strings.Lines(out.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}

// describe returns the cells of a node: its id, its kind and the rest.
func (g *Graph) describe(i int, withInputs bool) string {
	n := g.nodes[i]
	var inputs, after []string
	for _, e := range n.needs {
		if e.orderOnly {
			after = append(after, g.nodes[e.from].id)
		} else if withInputs {
			inputs = append(inputs, g.nodes[e.from].id)
		}
	}
	notes := []string{n.title}
	if n.hidden {
		notes = append(notes, "(hidden)")
	}
	if len(inputs) > 0 {
		notes = append(notes, "← "+some(inputs))
	}
	if len(after) > 0 {
		notes = append(notes, "(after "+some(after)+")")
	}
	return n.id + "\t" + n.kind + "\t" + strings.TrimSpace(strings.Join(notes, " "))
}

func some(ids []string) string {
	const most = 6
	if len(ids) <= most {
		return strings.Join(ids, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(ids[:most-1], ", "), len(ids)-most+1)
}

// stages groups the nodes by the longest path that leads to each.
func (g *Graph) stages() [][]int {
	var stages [][]int
	depths := make([]int, len(g.nodes))
	for i, n := range g.nodes {
		for _, e := range n.needs {
			depths[i] = max(depths[i], depths[e.from]+1)
		}
		if depths[i] == len(stages) {
			stages = append(stages, nil)
		}
		stages[depths[i]] = append(stages[depths[i]], i)
	}
	return stages
}
