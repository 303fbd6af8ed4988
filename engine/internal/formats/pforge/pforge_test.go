package pforge_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/steps"
)

// header starts a file whose further tools follow as lines of YAML.
const header = `forge: {name: test, version: "1"}
tools:
- {type: native, name: echo, handler: {path: "go::echo"}}
- {type: native, name: fail, handler: {path: "go::fail"}}
- {type: native, name: hang, handler: {path: "go::hang"}}
`

func newEngine() *engine.Engine {
	registry := steps.Standard()
	registry["go::echo"] = engine.StepFunc(func(_ context.Context, job *engine.Job) (engine.Outcome, error) {
		arguments, err := engine.SpecOf[json.RawMessage](job.Task)
		return engine.Outcome{Output: string(arguments)}, err
	})
	registry["go::fail"] = engine.StepFunc(func(context.Context, *engine.Job) (engine.Outcome, error) {
		return engine.Outcome{}, errors.New("no luck")
	})
	registry["go::hang"] = engine.StepFunc(func(ctx context.Context, _ *engine.Job) (engine.Outcome, error) {
		<-ctx.Done()
		return engine.Outcome{}, ctx.Err()
	})
	return &engine.Engine{Steps: registry}
}

func load(t *testing.T, tools string) (*formats.Toolset, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "forge.yaml")
	if err := os.WriteFile(path, []byte(header+tools), 0o600); err != nil {
		t.Fatal(err)
	}
	return formats.LoadTools(path, formats.Options{Steps: newEngine().Steps})
}

func lastTool(t *testing.T, tools string) formats.Tool {
	t.Helper()
	set, err := load(t, tools)
	if err != nil {
		t.Fatal(err)
	}
	return set.Tools[len(set.Tools)-1]
}

// lower returns a call of the file's last tool, once it has been through JSON.
func lower(t *testing.T, tools, arguments string) (workflow *engine.Workflow, size int) {
	t.Helper()
	direct, _, err := lastTool(t, tools).Workflow([]byte(arguments))
	if err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(direct)
	if err := errors.Join(err, json.Unmarshal(data, &workflow)); err != nil {
		t.Fatal(err)
	}
	return workflow, len(data)
}

func run(t *testing.T, tools, arguments string, options engine.Options) *engine.Result {
	t.Helper()
	workflow, _ := lower(t, tools, arguments)
	result, err := newEngine().Run(t.Context(), workflow, options)
	if result == nil {
		t.Fatal(err)
	}
	return result
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}

func expectAll(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			t.Errorf("%q is missing from %v", part, got)
		}
	}
}

const typed = `- type: native
  name: typed
  handler: {path: "go::echo"}
  params:
    id: integer
    size: {type: float, minimum: 0, validation: {min: 1, max: 9007199254740992}, description: How big}
    tags: {type: array, validation: {max_length: 1}}
    code: {type: string, default: "", validation: {max_length: 2, pattern: "^\\D*$"}}
    mode: {type: number, enum: [1, 2]}
`

func TestArguments(t *testing.T) {
	expect(t, run(t, typed, `{"z": 1, "id": 1e30, "mode": 2.0}`, engine.Options{}).Output, `{"z":1,"id":1e30,"mode":2.0,"code":""}`)
	tool := lastTool(t, typed)
	for arguments, want := range map[string]string{
		``:                           `"id" is required`,
		`[1]`:                        "must be an object",
		`{"id": 1, "id": "x"}`:       `"id" must be of type integer, not "x"`,
		`{"id": 1.5}`:                `"id" must be of type integer`,
		`{"id": 1e99999999999}`:      "exponent",
		`{"size": 0.5}`:              `"size" must be at least 1`,
		`{"size": 9007199254740993}`: `"size" must be at most`,
		`{"tags": [1, 2]}`:           `"tags" must have a length of at most 1`,
		`{"code": "ééé"}`:            `"code" must have a length of at most 2`,
		`{"code": "7"}`:              `"code" must match`,
		`{"mode": 3}`:                `"mode" must be one of [1,2]`,
	} {
		_, _, err := tool.Workflow([]byte(arguments))
		expectAll(t, err, want)
	}
}

func TestSchema(t *testing.T) {
	expect(t, string(lastTool(t, typed).InputSchema), `{"type":"object","properties":{"id":{"type":"integer"},`+
		`"size":{"type":"number","minimum":1,"maximum":9007199254740992,"description":"How big"},"tags":{"type":"array","maxItems":1},`+
		`"code":{"type":"string","default":"","maxLength":2,"pattern":"^\\D*$"},"mode":{"type":"number","enum":[1,2]}},"required":["id"]}`)
}

func TestEveryProblemIsReported(t *testing.T) {
	_, err := load(t, `- {type: native, name: echo, handler: {path: word}}
- {type: http, name: h, method: FETCH, auth: {type: magic}, headers: [a], params: {n: text, p: {type: string, validation: {pattern: "("}}}}
- {type: pipeline, name: a, steps: [{tool: b, error_policy: shrug}, {tool: ecko, input: 3}, 7]}
- {type: pipeline, name: b, steps: [{tool: a}]}
- {type: grpc, name: g}
- {type: cli}
- null
`)
	expectAll(t, err, "forge.yaml:6:24: Duplicate tool name: echo", "Invalid handler path", "FETCH", "magic", "endpoint is required", "headers must be a mapping",
		`unknown type "text"`, "missing closing )", "shrug", `Tool not found: ecko; did you mean "echo"?`, "input must be a mapping",
		"cycle a → b → a", "grpc", "name is required", "command is required", "expected a mapping, found null")
}

func TestWhatHasNoEffectIsWarnedOf(t *testing.T) {
	set, err := load(t, `- {type: native, name: n, handler: {path: "go::lost", inline: x}, cwd: here, params: {s: {type: string, minimum: 1, secret: true}}}
- {type: http, name: h, endpoint: x, retry: {jitter: 1}, auth: {type: bearer, token: t, header: h}}
- {type: pipeline, name: p, steps: [{tool: n, condition: a > 1, input: {}, params: {}, loop: 2}]}
state: {}
`)
	if err != nil {
		t.Fatal(err)
	}
	expectAll(t, set.Warnings, "go::lost is not registered", "handler.inline", `"cwd"`, "validation has no effect", `"secret"`, `"jitter"`, `"header"`,
		`"a > 1"`, `"params" has no effect`, `"loop"`, `"state"`)
	if strings.Contains(fmt.Sprint(set.Warnings), "go::echo") {
		t.Error("a registered handler is warned of")
	}
}
