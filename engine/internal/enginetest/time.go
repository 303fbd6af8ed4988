package enginetest

import (
	"context"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/runtimes"
)

func timeCases() map[string]func(*harness) {
	return map[string]func(*harness){
		"a task's timeout holds for each try": taskTimeout,
		"a run's timeout fails it":            runTimeout,
		"cancelling ends every task":          cancelling,
	}
}

func taskTimeout(h *harness) {
	slow := h.add("slow", script{Hang: true})
	slow.Timeout, slow.Retries = 10*time.Millisecond, 1
	h.add("other", script{})
	result := h.run(engine.Failure, "slow:failure other:success")
	h.equal("the error", result.Tasks[0].Error, "Task timed out after 10ms")
	h.equal("its kind", result.Error.Kind, runtimes.KindTimeout)
	h.equal("the tries", result.Tasks[0].Tries, 2)
}

func runTimeout(h *harness) {
	h.workflow.Timeout = 300 * time.Millisecond
	slow := h.add("slow", script{Hang: true})
	slow.OnFailure, slow.Retries = engine.Continue, 3
	h.add("next", script{}, "slow")
	result := h.run(engine.Failure, "slow:failure next:skipped")
	h.equal("the error", result.Error, "Workflow timed out after 300ms")
	h.equal("the task's kind", result.Tasks[0].Error.Kind, runtimes.KindTimeout)
	h.equal("the tries", result.Tasks[0].Tries, 1)
}

func cancelling(h *harness) {
	h.add("first", script{})
	h.add("waits", script{Hang: true}, "first").Retries = 3
	h.addFunc("cancels", func(ctx context.Context, _ *engine.Job) (engine.Outcome, error) {
		h.cancel()
		<-ctx.Done()
		return engine.Outcome{}, ctx.Err()
	}, "first")
	h.add("last", script{}, "waits").Always = true
	result := h.run(engine.Cancelled, "first:success waits:cancelled cancels:cancelled last:cancelled")
	h.equal("what was done", result.Tasks[0].Output, "first")
	h.equal("the tries of the last", result.Tasks[3].Tries, 0)
}
