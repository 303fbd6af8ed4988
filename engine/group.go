package engine

import (
	"maps"
	"slices"

	"github.com/sluice-run/sluice/engine/internal/schedule"
	"github.com/sluice-run/sluice/sandbox"
)

// spawn finishes task i and adds its group to the run, or changes nothing and says why not.
func (r *run) spawn(i int, group *Group) error {
	if r.machine.Nodes[i].Spawner != nil {
		return invalid("a task of a group cannot spawn another group")
	}
	if err := checkTaskCount(len(r.tasks)+len(group.Tasks), r.options.Policy); err != nil {
		return err
	}
	members := make([]schedule.Node, len(group.Tasks))
	index := make(map[string]int, len(group.Tasks))
	for n := range group.Tasks {
		task := &group.Tasks[n]
		var err error
		if members[n], err = r.memberOf(task, index); err != nil {
			return task.problem(err)
		}
		index[task.ID] = len(r.tasks) + n
	}
	maps.Copy(r.index, index)
	for n := range group.Tasks {
		r.tasks, r.results = append(r.tasks, &group.Tasks[n]), append(r.results, TaskResult{})
	}
	r.machine.Spawn(i, schedule.Group{Parallel: group.Parallel, MaxFailures: group.MaxFailures}, members)
	return nil
}

func (r *run) memberOf(task *Task, siblings map[string]int) (schedule.Node, error) {
	_, inRun := r.index[task.ID]
	_, inGroup := siblings[task.ID]
	node, err := nodeOf(task)
	switch {
	case err != nil:
		return node, err
	case inRun || inGroup:
		return node, invalid("duplicate id")
	case len(task.DependsOn)+len(task.After) > 0:
		return node, invalid("a task of a group cannot have dependencies")
	}
	return node, r.engine.admit(task, &r.options)
}

func (r *run) overrule(failures map[string]*sandbox.Error) {
	if len(failures) == 0 {
		return
	}
	for _, id := range slices.Sorted(maps.Keys(failures)) {
		if i, known := r.index[id]; known && failures[id] != nil && r.machine.Overrule(i) {
			result := r.results[i]
			result.Status, result.Error = Failure, failures[id]
			r.record(i, result)
		}
	}
}
