package server

import (
	"slices"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/store"
)

// An outline is a run's graph as users see it: with the tasks that were spawned, and without hidden ones.
type outline struct {
	roots  []engine.Task
	groups map[string][]engine.Task // by spawner
}

func outlineOf(tasks []store.Task) outline {
	o := outline{groups: map[string][]engine.Task{}}
	for i := range tasks {
		if task := &tasks[i]; task.Spawner == "" {
			o.roots = append(o.roots, *task.Definition)
		} else {
			o.groups[task.Spawner] = append(o.groups[task.Spawner], *task.Definition)
		}
	}
	return o
}

// A node is a visible task with its edges to other visible ones.
type node struct {
	task             *engine.Task
	dependsOn, after []string
}

// nodes lists the visible tasks in the order of a run's result.
func (o outline) nodes() []node {
	l := linker{outline: o, byID: make(map[string]*engine.Task, len(o.roots)), linked: map[string]node{}}
	for i := range o.roots {
		l.byID[o.roots[i].ID] = &o.roots[i]
	}
	nodes := make([]node, 0, len(o.roots))
	for i := range o.roots {
		root := &o.roots[i]
		spawned := node{dependsOn: []string{root.ID}, after: []string{}}
		if root.Hidden {
			spawned = l.link(root)
		} else {
			nodes = append(nodes, l.link(root))
		}
		for j := range o.groups[root.ID] {
			if spawned.task = &o.groups[root.ID][j]; !spawned.task.Hidden {
				nodes = append(nodes, spawned)
			}
		}
	}
	return nodes
}

type linker struct {
	outline
	byID   map[string]*engine.Task
	linked map[string]node
}

func (l *linker) link(task *engine.Task) node {
	n, known := l.linked[task.ID]
	if known {
		return n
	}
	n.task = task
	for _, id := range task.DependsOn {
		inputs, earlier := l.standIns(id)
		n.dependsOn, n.after = append(n.dependsOn, inputs...), append(n.after, earlier...)
	}
	for _, id := range task.After {
		inputs, earlier := l.standIns(id)
		n.after = append(append(n.after, inputs...), earlier...)
	}
	seen := map[string]bool{}
	repeats := func(id string) (again bool) {
		again, seen[id] = seen[id], true
		return again
	}
	n.dependsOn = listOf(slices.DeleteFunc(n.dependsOn, repeats))
	n.after = listOf(slices.DeleteFunc(n.after, repeats))
	l.linked[task.ID] = n
	return n
}

// standIns returns the visible tasks that an edge to id leads to. What follows a spawner follows its group too.
func (l *linker) standIns(id string) (inputs, earlier []string) {
	inputs = []string{id}
	if task := l.byID[id]; task != nil && task.Hidden {
		bridged := l.link(task)
		inputs, earlier = slices.Clone(bridged.dependsOn), bridged.after
	}
	for i := range l.groups[id] {
		if member := &l.groups[id][i]; !member.Hidden {
			inputs = append(inputs, member.ID)
		}
	}
	return inputs, earlier
}
