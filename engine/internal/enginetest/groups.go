package enginetest

import (
	"context"
	"fmt"
	"regexp"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

func groupCases() map[string]func(*harness) {
	return map[string]func(*harness){
		"a group starts in order, within its bound": groupOrder,
		"an empty group holds nothing up":           emptyGroup,
		"a group's failures follow OnFailure":       groupFailures,
		"a group gives up":                          groupGivesUp,
		"a join overrules a member":                 overruling,
		"a bad group fails its spawner":             badGroups,
		"a nested graph is part of its task":        nesting,
		"nesting is bounded":                        endlessNesting,
	}
}

// addItems adds a task that spawns i0, i1 and so on, one for each script.
func (h *harness) addItems(group engine.Group, onFailure engine.OnFailure, scripts ...script) {
	for i, spec := range scripts {
		item := task(fmt.Sprint("i", i), spec)
		item.OnFailure = onFailure
		group.Tasks = append(group.Tasks, item)
	}
	h.workflow.Tasks = nil
	h.add("items", script{Outcome: engine.Outcome{Group: &group}})
}

func groupOrder(h *harness) {
	h.addItems(engine.Group{Parallel: 2}, engine.SkipDependents, make([]script, 4)...)
	result := h.run(engine.Success, "items:success i0:success i1:success i2:success i3:success")
	h.equal("the output", result.Output, "i0(items)\ni1(items)\ni2(items)\ni3(items)")
	h.equal("the starts", regexp.MustCompile(`\+\w+`).FindAllString(h.timeline(), -1), "[+items +i0 +i1 +i2 +i3]")
	h.equal("the most at once", h.mostAtOnce(), 2)
}

func emptyGroup(h *harness) {
	h.addItems(engine.Group{}, engine.SkipDependents)
	h.add("reduce", script{}, "items")
	h.equal("the output", h.run(engine.Success, "items:success reduce:success").Output, "reduce(items)")
}

func groupFailures(h *harness) {
	h.options.KeepOutputs = false
	run := func(onFailure engine.OnFailure, status, reduce engine.Status) string {
		h.addItems(engine.Group{Parallel: 1}, onFailure, script{Failures: always}, script{})
		h.add("reduce", script{}, "items")
		return h.run(status, "items:success i0:failure i1:success reduce:"+string(reduce)).Output
	}
	run(engine.SkipDependents, engine.Failure, engine.Skipped)
	run(engine.ContinueAndFail, engine.Failure, engine.Success)
	h.equal("the output", run(engine.Continue, engine.Success, engine.Success), "reduce(items i0:failure i1(items))")
}

func groupGivesUp(h *harness) {
	bad := script{Failures: always}
	h.addItems(engine.Group{Parallel: 1, MaxFailures: 2}, engine.Continue, bad, script{}, bad, script{})
	h.add("merge", script{}, "items").Always = true
	h.add("reduce", script{}, "items", "merge")
	h.run(engine.Failure, "items:success i0:failure i1:success i2:failure i3:skipped merge:success reduce:skipped")
}

func overruling(h *harness) {
	h.addItems(engine.Group{}, engine.ContinueAndFail, script{}, script{})
	conflict := map[string]*runtimes.Error{"i1": runtimes.Errorf(runtimes.KindCommand, "conflict")}
	h.add("merge", script{Outcome: engine.Outcome{Overrule: conflict}}, "items").Hidden = true
	h.add("reduce", script{}, "items").After = []string{"merge"}
	result := h.run(engine.Failure, "items:success i0:success i1:failure reduce:success")
	h.equal("the output", result.Output, "reduce(items i0(items) i1:failure)")
	h.equal("the error", result.Error, `task "i1" failed: conflict`)
}

func badGroups(h *harness) {
	h.options.Policy = policies.Policy{}.WithLimit(policies.LimitTasks, 3)
	a := task("a", script{})
	for want, tasks := range map[string][]engine.Task{
		`task "a": duplicate id`:                                                          {a, a},
		`task "items": duplicate id`:                                                      {task("items", script{})},
		`task "b": a task of a group cannot have dependencies`:                            {a, task("b", script{}, "a")},
		`task "c": no step of the kind "" is registered`:                                  {{ID: "c"}},
		"Limit exceeded: the number of tasks may be at most 3; raise it with --max-tasks": {a, a, a},
	} {
		h.addItems(engine.Group{Tasks: tasks}, engine.SkipDependents)
		h.equal("the error", h.run(engine.Failure, "items:failure").Tasks[0].Error, want)
	}
}

func nesting(h *harness) {
	h.options.Parallel = 1
	h.steps["state"] = engine.StepFunc(showState)
	h.addFunc("outer", func(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
		flaky := task("outer", script{Failures: 1}, "seed")
		flaky.Retries = 1
		result, err := job.Nested(ctx, []engine.Task{{ID: "seed", Step: "state"}, flaky}, []byte("42"))
		return engine.Outcome{Output: result.Output}, err
	})
	result := h.run(engine.Success, "outer:success")
	h.equal("the output", result.Output, "outer(42)")
	h.equal("the logs", result.Tasks[0].Logs, "[[Lambda] try 1]")
	h.equal("the timeline", h.timeline(), "+outer -outer")
}

func endlessNesting(h *harness) {
	h.options.Policy = policies.Policy{}.WithLimit(policies.LimitNesting, 5)
	h.addFunc("again", func(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
		_, err := job.Nested(ctx, []engine.Task{*job.Task}, nil)
		return engine.Outcome{}, err
	})
	h.equal("the kind", h.run(engine.Failure, "again:failure").Error.Kind, runtimes.KindLimit)
}
