package enginetest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

func graphCases() map[string]func(*harness) {
	return map[string]func(*harness){
		"inputs come in the order listed":             inputOrder,
		"independent tasks run at once, to the bound": parallelism,
		"a failure skips only what depends on it":     failureSkips,
		"a failure can let dependents run":            failureContinues,
		"a task can run after a failure":              runsAlways,
		"a task that skips itself blocks nothing":     selfSkip,
		"state follows order-only edges":              stateTravels,
		"the last try is the result":                  retries,
		"a pinned task does not run":                  pins,
		"a veto keeps everything from starting":       veto,
		"earlier results stand in":                    reuse,
		"unneeded outputs are let go":                 outputsFreed,
		"progress reaches the listener in order":      progress,
		"a panic fails one task":                      panics,
		"the workflow's policy only narrows":          narrowing,
	}
}

func inputOrder(h *harness) {
	h.add("join", script{}, "right", "left")
	h.add("left", script{}, "root")
	h.add("right", script{}, "root")
	h.add("root", script{})
	h.add("apart", script{})
	result := h.run(engine.Success, "join:success left:success right:success root:success apart:success")
	h.equal("the output", result.Output, "join(right(root) left(root))\napart")
}

func parallelism(h *harness) {
	h.options.Parallel = 3
	var met sync.WaitGroup
	met.Add(3)
	for _, id := range []string{"a", "b", "c"} {
		h.addFunc(id, func(context.Context, *engine.Job) (engine.Outcome, error) {
			met.Done()
			met.Wait()
			return engine.Outcome{}, nil
		})
	}
	h.add("d", script{})
	h.add("e", script{})
	h.run(engine.Success, "a:success b:success c:success d:success e:success")
	h.equal("the most at once", h.mostAtOnce(), 3)
}

func failureSkips(h *harness) {
	h.add("bad", script{Failures: always})
	h.add("child", script{}, "bad").OnFailure = engine.Continue
	h.add("good", script{})
	h.add("join", script{}, "good", "child")
	h.add("later", script{}, "good")
	result := h.run(engine.Failure, "bad:failure child:skipped good:success join:skipped later:success")
	h.equal("the error", result.Error, `task "bad" failed: try 1 failed`)
	h.equal("its kind", result.Error.Kind, runtimes.KindException)
}

func failureContinues(h *harness) {
	h.add("bad", script{Failures: always}).OnFailure = engine.Continue
	h.add("next", script{}, "bad")
	h.equal("the output", h.run(engine.Success, "bad:failure next:success").Output, "next(bad:failure)")
	h.workflow.Tasks[0].OnFailure = engine.ContinueAndFail
	h.run(engine.Failure, "bad:failure next:success")
}

func runsAlways(h *harness) {
	h.add("one", script{Failures: always, Outcome: engine.Outcome{RunError: "halted at one"}})
	h.add("two", script{}, "one")
	h.add("report", script{}, "one", "two").Always = true
	result := h.run(engine.Failure, "one:failure two:skipped report:success")
	h.equal("the output", result.Output, "report(one:failure two:skipped)")
	h.equal("the error", result.Error, "halted at one")
}

func selfSkip(h *harness) {
	h.add("maybe", script{Skip: true})
	h.add("next", script{}, "maybe")
	h.add("secret", script{}).Hidden = true
	h.equal("the output", h.run(engine.Success, "maybe:skipped next:success").Output, "next(maybe:skipped)")
	h.workflow.Output = []string{"secret"}
	h.equal("the chosen output", h.run(engine.Success, "maybe:skipped next:success").Output, "secret")
}

func stateTravels(h *harness) {
	h.options.KeepOutputs = false
	h.add("root", withState(`"root"`))
	h.add("left", withState(`{"n":9007199254740993}`), "root")
	h.addFunc("right", showState, "root").After = []string{"left"}
	result := h.run(engine.Success, "root:success left:success right:success")
	h.equal("the timeline", h.timeline(), "+root -root +left -left +right -right")
	h.equal("the output", result.Output, "left(root)\n"+`{"n":9007199254740993}`)
	h.equal("the state in the result", string(result.Tasks[1].State), "")
}

func retries(h *harness) {
	costly := engine.Outcome{Tokens: engine.Tokens{Input: 10, Output: 1}}
	h.add("flaky", script{Failures: 2, Outcome: costly}).Retries = 5
	h.add("hopeless", script{Failures: always}).Retries = 1
	result := h.run(engine.Failure, "flaky:success hopeless:failure")
	h.equal("the tries", h.tries, map[string]int{"flaky": 3, "hopeless": 2})
	h.equal("the error", result.Tasks[1].Error, "try 2 failed")
	h.equal("the logs", result.Tasks[1].Logs, "[[Lambda] try 2]")
	h.equal("the tokens", result.Tokens, engine.Tokens{Input: 30, Output: 3})
}

// fussy vetoes every task, and keeps a pin in its state.
type fussy struct{ engine.StepFunc }

func (fussy) Veto(*engine.Task, policies.Policy) error { return errors.New("not today") }

func (fussy) Pin(_ *engine.Job, output string) (engine.Outcome, error) {
	state, err := json.Marshal(output)
	return engine.Outcome{Output: output, State: state}, err
}

func pins(h *harness) {
	h.steps["fussy"] = fussy{}
	h.options.Pins = map[string]string{"bad": "pinned", "picky": "kept"}
	h.add("bad", script{Failures: always})
	h.add("next", script{}, "bad")
	h.add("picky", script{}).Step = "fussy"
	h.addFunc("state", showState, "picky")
	result := h.run(engine.Success, "bad:success next:success picky:success state:success")
	h.equal("the output", result.Output, "next(pinned)\n\"kept\"")
	h.equal("pinned", result.Tasks[0].Pinned, true)
}

func veto(h *harness) {
	h.steps["fussy"] = fussy{}
	h.options.Pins = map[string]string{"frist": ""}
	h.add("first", script{})
	h.add("picky", script{}, "first").Step = "fussy"
	h.add("odd", script{}).Step = "absent"
	result, err := h.try()
	h.equal("the error", err, `cannot pin "frist": no task has that id; did you mean "first"?
task "picky": not today
task "odd": no step of the kind "absent" is registered`)
	if result != nil || len(h.events)+len(h.tries) > 0 {
		h.Errorf("the run started: %v", h.timeline())
	}
}

func reuse(h *harness) {
	h.add("items", script{Outcome: engine.Outcome{State: []byte("7"), Group: &engine.Group{
		Tasks: []engine.Task{task("a", script{}), task("b", script{Failures: 1})},
	}}})
	h.addFunc("last", showState, "items")
	h.run(engine.Failure, "items:success a:success b:failure last:skipped")
	stored := map[string][]byte{}
	for _, event := range h.events {
		if event.Type == engine.TaskFinished && event.Result.Status == engine.Success {
			stored[event.Task.ID], _ = json.Marshal(event.Result)
		}
	}
	h.options.Reuse = func(job *engine.Job) (result engine.TaskResult, ok bool) {
		ok = json.Unmarshal(stored[job.Task.ID], &result) == nil
		return result, ok
	}
	result := h.run(engine.Success, "items:success a:success b:success last:success")
	h.equal("the tries", h.tries, map[string]int{"items": 1, "a": 1, "b": 2})
	h.equal("the state", result.Output, "7")
	h.equal("cached", []bool{result.Tasks[1].Cached, result.Tasks[2].Cached}, []bool{true, false})
}

func outputsFreed(h *harness) {
	h.options.KeepOutputs = false
	h.add("a", script{})
	h.add("b", script{}, "a")
	h.add("c", script{}, "b", "a")
	result := h.run(engine.Success, "a:success b:success c:success")
	h.equal("the outputs", []string{result.Tasks[0].Output, result.Tasks[1].Output, result.Output}, []string{"", "", "c(b(a) a)"})
	h.equal("the output in the event", h.events[2].Result.Output, "a")
}

func progress(h *harness) {
	h.addFunc("talk", func(_ context.Context, job *engine.Job) (engine.Outcome, error) {
		job.Phase("worker", map[string]any{"attemptNumber": 1})
		job.Stream("Hel")
		job.Log(runtimes.Log{Text: "note"})
		job.Warn("careful")
		job.Warn("careful")
		return engine.Outcome{}, nil
	})
	result := h.run(engine.Success, "talk:success")
	var seen []string
	for _, event := range h.events {
		seen = append(seen, fmt.Sprintf("%s/%s%s", event.Type, event.Text, event.Log.Text))
		h.equal("the run's id", event.RunID, result.RunID)
	}
	h.equal("the events", seen, "[run-started/ task-started/ task-phase/worker task-wrote/Hel task-logged/note task-warned/careful task-finished/ run-finished/]")
}

func panics(h *harness) {
	h.addFunc("boom", func(context.Context, *engine.Job) (engine.Outcome, error) { panic("oops") })
	h.add("calm", script{})
	h.equal("the error", h.run(engine.Failure, "boom:failure calm:success").Tasks[0].Error, "the boom step panicked: oops")
}

func narrowing(h *harness) {
	h.options.Policy = policies.Policy{Env: []string{"A", "B"}}
	h.workflow.Policy = &policies.Settings{Env: []string{"B", "C"}, Shell: new(true)}
	h.addFunc("rights", func(_ context.Context, job *engine.Job) (engine.Outcome, error) {
		return engine.Outcome{Output: fmt.Sprint(job.Policy.Env, job.Policy.Shell)}, job.Policy.CheckEnv("A")
	})
	result := h.run(engine.Failure, "rights:failure")
	h.equal("the rights", result.Output, "[B] false")
	h.equal("the kind of a refusal", result.Error.Kind, runtimes.KindDenied)
}
