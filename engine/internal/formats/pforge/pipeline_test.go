package pforge_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/sandbox"
)

func statuses(result *engine.Result) string {
	var all []string
	for _, task := range result.Tasks {
		all = append(all, task.ID+":"+string(task.Status))
	}
	return strings.Join(all, " ")
}

func TestPipeline(t *testing.T) {
	result := run(t, `- {type: pipeline, name: inner, steps: [{tool: echo, input: {n: "{{n}}"}, output_var: got}]}
- type: pipeline
  name: p
  params: {extra: {type: string}}
  steps:
  - {tool: inner, input: {n: "{{z}}", extra: "{{extra}}"}, output_var: inner}
  - {tool: fail, output_var: lost, error_policy: continue}
  - {tool: echo, condition: lost}
  - {tool: echo, input: {$skip: true}, output_var: lost}
  - {tool: echo, input: "{{inner.variables.got}}", condition: "!lost"}
  - tool: fail
    condition: !inner.variables
`, `{"variables": {"z": 12345678901234567890, "a": "<"}}`, engine.Options{})
	expect(t, statuses(result), "p.1:success p.2:failure p.3:skipped p.4:skipped p.5:success p.6:skipped p:success")
	const n = `{"n":12345678901234567890}`
	const inner = `{"results":[{"tool":"echo","success":true,"output":` + n + `,"error":null}],"variables":{"n":12345678901234567890,"got":` + n + `}}`
	expect(t, result.Output, `{"results":[{"tool":"inner","success":true,"output":`+inner+`,"error":null},`+
		`{"tool":"fail","success":false,"output":null,"error":"no luck"},{"tool":"echo","success":true,"output":`+n+`,"error":null}],`+
		`"variables":{"z":12345678901234567890,"a":"<","inner":`+inner+`}}`)
}

func TestPipelineTimesOutWhateverItsPolicy(t *testing.T) {
	for _, policy := range []string{"continue", "fail_fast"} {
		result := run(t, `- {type: pipeline, name: p, timeout_ms: 30, steps: [{tool: hang, error_policy: `+policy+`}, {tool: echo}]}`, "", engine.Options{})
		expect(t, statuses(result), "p.1:failure p.2:skipped p:failure")
		if result.Error.Kind != sandbox.KindTimeout || result.Tasks[2].Error.Kind != sandbox.KindTimeout {
			t.Errorf("%s: got %+v", policy, result.Error)
		}
	}
}

func TestPinSetsTheVariable(t *testing.T) {
	result := run(t, `- {type: cli, name: shell, command: "false"}
- {type: pipeline, name: p, steps: [{tool: shell, output_var: v}, {tool: echo, input: "{{v}}"}]}
`, "", engine.Options{Pins: map[string]string{"p.1": `{"a": 1}`}, KeepOutputs: true})
	expect(t, result.Tasks[1].Output, `{"a":1}`)
}

func TestWhatANestedPipelineLacksStopsTheRun(t *testing.T) {
	workflow, _ := lower(t, `- {type: cli, name: shell, command: "false"}
- {type: native, name: lost, handler: {path: "go::lost"}}
- {type: pipeline, name: a, steps: [{tool: shell}]}
- {type: pipeline, name: b, steps: [{tool: lost}]}
- {type: pipeline, name: p, steps: [{tool: a}, {tool: b}]}
`, "")
	result, err := newEngine().Run(t.Context(), workflow, engine.Options{})
	if expectAll(t, err, "--allow-shell", "go::lost is not registered"); result != nil {
		t.Error("the run started")
	}
}

// ladder returns pipelines of which each calls the one before so many times.
func ladder(rungs, times int) string {
	var file strings.Builder
	file.WriteString("- {type: pipeline, name: p0, steps: [{tool: echo}]}\n")
	for i := range rungs {
		fmt.Fprintf(&file, "- {type: pipeline, name: p%d, steps: [%s]}\n", i+1, strings.Repeat(fmt.Sprintf("{tool: p%d},", i), times))
	}
	return file.String()
}

func TestNestedPipelinesStayLinear(t *testing.T) {
	size := func(n int) int {
		wide := "- {type: pipeline, name: wide, steps: [" + strings.Repeat(fmt.Sprintf("{tool: p%d},", n), n) + "]}"
		_, size := lower(t, ladder(n, 1)+wide, "")
		return size
	}
	if small, large := size(50), size(200); large > 5*small {
		t.Errorf("four times the file takes %d bytes in place of %d", large, small)
	}
	_, err := load(t, ladder(1001, 1))
	expectAll(t, err, "--max-nesting")
	_, err = load(t, ladder(100, 2))
	expectAll(t, err, "--max-tasks")
}

// TestReuse keeps each task that succeeded and whose spec and inputs are as they were.
func TestReuse(t *testing.T) {
	kept := map[string]engine.TaskResult{}
	rerun := func(tools, arguments string) (string, string) {
		keys := map[string]string{}
		var ran []string
		result := run(t, tools, arguments, engine.Options{
			Reuse: func(job *engine.Job) (engine.TaskResult, bool) {
				parts := []any{job.Task.ID, job.Task.Spec}
				for _, input := range job.Inputs {
					parts = append(parts, input.Output, input.State)
				}
				key, _ := json.Marshal(parts)
				keys[job.Task.ID] = string(key)
				result, ok := kept[string(key)]
				return result, ok
			},
			OnEvent: func(event engine.Event) {
				if event.Type != engine.TaskFinished || event.Result.Cached || event.Task.Hidden {
					return
				}
				if ran = append(ran, event.Task.ID); event.Result.Status == engine.Success {
					kept[keys[event.Task.ID]] = *event.Result
				}
			},
		})
		return strings.Join(ran, " "), result.Output
	}
	file := func(leaf string) string {
		return `- {type: native, name: leaf, handler: {path: "go::echo"}, params: {` + leaf + `}}
- {type: pipeline, name: inner, steps: [{tool: leaf}]}
- {type: pipeline, name: p, timeout_ms: 60000, steps: [{tool: echo}, {tool: inner, error_policy: continue}]}`
	}
	for _, c := range []struct{ leaf, arguments, ran, holds string }{
		{"a: string", `{}`, "p.1 p.2 p", `\"a\" is required`},
		{"a: string", `{}`, "p.2", `\"a\" is required`},
		{"b: string", `{}`, "p.2 p", `\"b\" is required`},
		{"b: {type: integer, default: 7}", `{}`, "p.2 p", `{"b":7}`},
		{"b: {type: integer, default: 7, description: New}", `{}`, "", `{"b":7}`},
		{"b: {type: integer, default: 7}", `{"x": 1}`, "p.1 p.2 p", `{"x":1}`},
	} {
		ran, output := rerun(file(c.leaf), c.arguments)
		expect(t, ran, c.ran)
		expectAll(t, output, c.holds)
	}
}
