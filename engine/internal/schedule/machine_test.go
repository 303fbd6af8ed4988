package schedule

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func drawNodes(t *rapid.T, acyclic bool) []Node {
	nodes := make([]Node, rapid.IntRange(1, 12).Draw(t, "size"))
	for i := range nodes {
		last := len(nodes) - 1
		if acyclic {
			last = i - 1
		}
		if last >= 0 {
			nodes[i].Needs = rapid.SliceOfN(rapid.IntRange(0, last), 0, 3).Draw(t, "needs")
		}
		nodes[i].OnFailure = Consequence(rapid.IntRange(0, 2).Draw(t, "onFailure"))
		nodes[i].Always = rapid.Bool().Draw(t, "always")
	}
	return nodes
}

// play drives a machine to its end by a list of choices, checks each decision,
// and returns them all. It hands the machine to between after every finish.
func play(t *rapid.T, m *Machine, choices []int, between func(*Machine) *Machine) (decisions []string) {
	var running []int
	freed := map[int]int{}
	for turn := 0; ; turn++ {
		for i, status := m.Next(); status != Waiting; i, status = m.Next() {
			decisions = append(decisions, fmt.Sprint(i, status))
			if status == Running {
				running = append(running, i)
			}
			for _, need := range m.Nodes[i].Needs {
				for _, n := range append(slices.Collect(m.Members(need)), need) {
					if m.Nodes[n].Status < Done || freed[n] > 0 {
						t.Fatalf("node %d has its turn while %d is unfinished or freed", i, n)
					}
				}
			}
		}
		for _, i := range m.TakeUnneeded() {
			freed[i]++
		}
		if len(running) > m.Parallel {
			t.Fatalf("%d nodes run at once", len(running))
		}
		if len(running) == 0 {
			break
		}
		choice := choices[turn%len(choices)]
		at := choice % len(running)
		i := running[at]
		running = slices.Delete(running, at, at+1)
		switch {
		case choice == 99:
			m.Finish(i, Halted)
		case choice > 75:
			m.Finish(i, Failed)
		case choice > 50 && m.Nodes[i].Spawner == nil:
			m.Spawn(i, Group{Parallel: choice % 3, MaxFailures: choice % 2}, make([]Node, choice%5))
		default:
			m.Finish(i, Done)
		}
		m = between(m)
	}
	for i, node := range m.Nodes {
		if node.Status < Done || freed[i] != 1 {
			t.Fatalf("node %d ends with status %d, freed %d times", i, node.Status, freed[i])
		}
	}
	return decisions
}

func TestMachineDecidesTheSameAfterJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		through := func(m *Machine) (copied *Machine) {
			data, err := json.Marshal(m)
			if err != nil || json.Unmarshal(data, &copied) != nil {
				t.Fatalf("the machine does not survive JSON: %v", err)
			}
			return copied
		}
		m := New(drawNodes(t, true), rapid.IntRange(1, 4).Draw(t, "parallel"))
		choices := rapid.SliceOfN(rapid.IntRange(0, 99), 1, 30).Draw(t, "choices")
		shipped := play(t, through(m), choices, through)
		direct := play(t, m, choices, func(m *Machine) *Machine { return m })
		if !slices.Equal(shipped, direct) {
			t.Fatalf("got %v, want %v", shipped, direct)
		}
	})
}

func TestCyclesAgreeWithReachability(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		nodes := drawNodes(t, false)
		reaches := map[[2]int]bool{}
		var walk func(from, at int)
		walk = func(from, at int) {
			for _, need := range nodes[at].Needs {
				if !reaches[[2]int{from, need}] {
					reaches[[2]int{from, need}] = true
					walk(from, need)
				}
			}
		}
		for i := range nodes {
			walk(i, i)
		}
		var want [][]int
		for i := range nodes {
			var cycle []int
			for j := range nodes {
				if reaches[[2]int{i, j}] && reaches[[2]int{j, i}] {
					cycle = append(cycle, j)
				}
			}
			if len(cycle) > 0 && cycle[0] == i {
				want = append(want, cycle)
			}
		}
		if got := Cycles(nodes); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
