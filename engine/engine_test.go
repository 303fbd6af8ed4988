package engine_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/enginetest"
)

func runLocally(ctx context.Context, steps map[string]engine.Step, workflow *engine.Workflow, options engine.Options) (*engine.Result, error) {
	return (&engine.Engine{Steps: steps}).Run(ctx, workflow, options)
}

func TestScheduler(t *testing.T) { enginetest.Run(t, runLocally) }

func TestWorkflowsSurviveJSON(t *testing.T) {
	enginetest.Run(t, func(ctx context.Context, steps map[string]engine.Step, workflow *engine.Workflow, options engine.Options) (*engine.Result, error) {
		data, err := json.Marshal(workflow)
		if err != nil {
			return nil, err
		}
		var shipped engine.Workflow
		if err := json.Unmarshal(data, &shipped); err != nil {
			return nil, err
		}
		return runLocally(ctx, steps, &shipped, options)
	})
}

func TestALedgerTakesOneEndingForEachJob(t *testing.T) {
	ctx := t.Context()
	ledger, due, err := engine.OpenLedger(ctx, graphOf("a b c:a,b"), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, status := range []engine.Status{engine.Success, engine.Failure} {
		if next := ledger.Finish(ctx, due[0], engine.TaskResult{Status: status}); len(next) > 0 {
			t.Fatalf("%s is due before all its inputs have ended", next[0].Task.ID)
		}
	}
	ledger.Finish(ctx, due[1], engine.TaskResult{Status: engine.Failure})
	if result, err := ledger.Close(ctx); fmt.Sprint(err) != `task "b" failed: its scheduler gave no reason` || result.Tasks[0].Status != engine.Success {
		t.Errorf("got %+v, %v", result, err)
	}
}

// graphOf reads tasks such as "a b:a c:a,b".
func graphOf(text string) *engine.Workflow {
	var workflow engine.Workflow
	for word := range strings.FieldsSeq(text) {
		id, needs, _ := strings.Cut(word, ":")
		workflow.Tasks = append(workflow.Tasks, engine.Task{ID: id, DependsOn: strings.Fields(strings.ReplaceAll(needs, ",", " "))})
	}
	return &workflow
}

func TestValidate(t *testing.T) {
	for graph, want := range map[string]string{
		"a b:a c:a,b,a":         "<nil>",
		"a:a":                   `task "a": dependency cycle: it depends on itself`,
		"in:a a:c b:a c:b,z z":  `task "a": dependency cycle: "a" → "c" → "b" → "a"`,
		"a:b b:a,c c:b":         `task "a": dependency cycle: "a", "b", "c"`,
		"collect sum:colect":    `task "sum": unknown dependency "colect"; did you mean "collect"?`,
		":":                     `task "": it needs an id`,
		"a:b b:a,x x:y y:x a:q": "task \"a\": duplicate id; give each task an id of its own\ntask \"a\": unknown dependency \"q\"\ntask \"a\": dependency cycle: \"a\" → \"b\" → \"a\"\ntask \"x\": dependency cycle: \"x\" → \"y\" → \"x\"",
	} {
		if got := fmt.Sprint(graphOf(graph).Validate()); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", graph, got, want)
		}
	}
}

// large returns a chain, or a fan-in, of tasks that count the tasks before them.
func large(shape string, size int) (*engine.Engine, *engine.Workflow) {
	tasks := make([]engine.Task, size)
	for i := range tasks {
		tasks[i].ID, tasks[i].Step = strconv.Itoa(i), "count"
		if i > 0 && shape == "chain" {
			tasks[i-1].DependsOn = []string{tasks[i].ID}
		} else if i > 0 {
			tasks[0].DependsOn = append(tasks[0].DependsOn, tasks[i].ID)
		}
	}
	count := func(_ context.Context, job *engine.Job) (engine.Outcome, error) {
		sum := 1
		for i := range job.Inputs {
			n, _ := strconv.Atoi(job.Inputs[i].Output)
			sum += n
		}
		return engine.Outcome{Output: strconv.Itoa(sum)}, nil
	}
	return &engine.Engine{Steps: map[string]engine.Step{"count": engine.StepFunc(count)}}, &engine.Workflow{Tasks: tasks}
}

func TestLargeGraphs(t *testing.T) {
	for _, shape := range []string{"chain", "fan-in"} {
		runner, workflow := large(shape, 100_000)
		result, err := runner.Run(t.Context(), workflow, engine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if result.Output != "100000" {
			t.Errorf("the %s counted %s tasks", shape, result.Output)
		}
	}
}

func BenchmarkScheduler(b *testing.B) {
	for _, shape := range []string{"chain", "fan-in"} {
		for _, size := range []int{1000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", shape, size), func(b *testing.B) {
				runner, workflow := large(shape, size)
				for b.Loop() {
					if _, err := runner.Run(b.Context(), workflow, engine.Options{}); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/task")
			})
		}
	}
}
