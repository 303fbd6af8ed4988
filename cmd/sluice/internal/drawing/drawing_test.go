package drawing

import (
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sluice-run/sluice/engine"
)

func TestHiddenTasksAreBridged(t *testing.T) {
	workflow := &engine.Workflow{Name: "w", Tasks: []engine.Task{
		{ID: "end", Step: "lambda", DependsOn: []string{"join"}, After: []string{"a"}},
		{ID: "join", Step: "merge", Hidden: true, DependsOn: []string{"a"}, After: []string{"b"}},
		{ID: "a", Agent: true},
		{ID: "b", Step: "command"},
	}}
	want := `w: 3 tasks

●    a    agent
│
│ ●  b    command
│ │
●─╯  end  lambda   (after b)
`
	g := New(workflow, false)
	if got := g.Text(); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := g.Mermaid(); !strings.Contains(got, "n0 --> n2\n  n1 -.-> n2\n") {
		t.Errorf("got\n%s", got)
	}
	if got := New(workflow, true).DOT(); !strings.Contains(got, "[label=\"join\", style=dashed];\n  n0 -> n2;\n  n1 -> n2 [style=dashed];\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestLabelsStayText(t *testing.T) {
	g := New(&engine.Workflow{Name: `"`, Tasks: []engine.Task{{ID: "end\"]\n\x1b\\", Title: "<b>&lt;`direction TB"}}}, false)
	for got, want := range map[string]string{
		g.Text():    "●  end\"] \uFFFD\\ ",
		g.Mermaid(): `n0["end#34;#93;#32;#65533;#92;<br>#60;b#62;#38;lt#59;#96;direction#32;TB"]`,
		g.DOT():     "digraph \"\\\"\" {\n  node [shape=box];\n  n0 [label=\"end\\\"] \uFFFD\\\\\\n<b>&amp;lt;`direction TB\"]",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got\n%s\nwant in it\n%s", got, want)
		}
	}
}

func TestAWideGraphGrowsWithItsTasksAlone(t *testing.T) {
	const width = 5000
	barrier := engine.Task{ID: "barrier", Step: "merge", Hidden: true}
	var tasks []engine.Task
	for i := range width {
		n := strconv.Itoa(i)
		barrier.DependsOn = append(barrier.DependsOn, "a"+n)
		tasks = append(tasks, engine.Task{ID: "a" + n}, engine.Task{ID: "b" + n, DependsOn: []string{"barrier"}})
	}
	g := New(&engine.Workflow{Tasks: append(tasks, barrier)}, false)
	if edges := strings.Count(g.DOT(), "->"); edges != 2*width {
		t.Errorf("%d edges", edges)
	}
	if want := "Stage 2: 1 task\n  barrier  merge  (hidden) ← a0, a1, a2, a3, a4 and 4995 more\n\nStage 3: 5000 tasks\n"; !strings.Contains(g.Text(), want) {
		t.Errorf("the text lacks %q", want)
	}
}

// Reading the lines back must give the edges that were drawn.
func TestLanesShowEveryEdgeAndNoOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := &Graph{nodes: make([]node, maxLanes)}
		for i := 1; i < maxLanes; i++ {
			for _, from := range rapid.SliceOfDistinct(rapid.IntRange(0, i-1), rapid.ID).Draw(t, "needs") {
				g.nodes[i].needs = append(g.nodes[i].needs, edge{from: from})
			}
		}
		rows, fits := g.lanes()
		if !fits {
			t.Fatal("it does not fit")
		}
		owners := map[int]int{}
		for i, row := range rows {
			above, read := []rune(row.above), map[int]bool{}
			for column, r := range []rune(row.beside) {
				if strings.ContainsRune("●├┤┼╰╯┴", r) && column < len(above) && above[column] == '│' {
					read[owners[column]] = true
				}
				if r == '●' {
					owners[column] = i
				}
			}
			for _, e := range g.nodes[i].needs {
				if !read[e.from] {
					t.Fatalf("no line from %d to %d in %v", e.from, i, rows)
				}
			}
			if len(read) != len(g.nodes[i].needs) {
				t.Fatalf("a stray line to %d in %v", i, rows)
			}
		}
	})
}
