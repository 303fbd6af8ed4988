package swarmsdk_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/internal/formats/swarmsdk"
	"github.com/sluice-run/sluice/policies"
)

// flow returns a file whose start node is a.
func flow(agents, nodes string) string {
	return "version: 2\nworkflow:\n  name: Test\n  start_node: a\n  agents: {" + agents + "}\n  nodes: {" + nodes + "}\n"
}

// load reads a workflow from a new folder, with more files given as names and texts by turns.
func load(t *testing.T, text string, policy policies.Policy, files ...string) (*engine.Workflow, error) {
	t.Helper()
	dir := t.TempDir()
	files = append(files, "flow.yml", text)
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return formats.Load(filepath.Join(dir, "flow.yml"), formats.Options{Policy: policy, Prompt: "go"})
}

func wantText(t *testing.T, got any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if text := fmt.Sprint(got); !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func asJSON(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestEachProblemIsReportedOnce(t *testing.T) {
	const plain, two = "a: {input_command: cat}", "x: {description: d}, y: {description: d}"
	for want, text := range map[string]string{
		"requires version: 2":                  strings.Replace(flow("", plain), "2", "1", 1),
		"workflow is required":                 "version: 2",
		"workflow: expected a mapping":         "{version: 2, workflow: [a]}",
		"name is required":                     strings.Replace(flow("", plain), "name: Test", "", 1),
		"start_node 'a' not found":             flow("", "b: {input_command: cat}"),
		"start_node must have no dependencies": flow("", "b: {input_command: cat}, a: {input_command: cat, dependencies: [b]}"),
		"depends on undefined node 'c'":        flow("", plain+", b: {input_command: cat, dependencies: [c]}"),
		"detected among the nodes 'b'":         flow("", plain+", b: {input_command: cat, dependencies: [b]}"),
		"must have at least one transformer":   flow("", "a: null"),
		"both input_command and input_lambda":  flow("", "a: {input_command: cat, input_lambda: fine.js}"),
		`output_lambda "gone.js"`:              flow("", "a: {output_lambda: gone.js}"),
		"input_timeout must be a duration":     flow("", "a: {input_command: cat, input_timeout: -1}"),
		`did you mean "writer"?`:               flow("writer: {description: d}", "a: {agents: [{agent: writr}]}"),
		"references undefined agent 'z'":       flow(two, "a: {agents: [{agent: x, delegates_to: [z]}]}"),
		"its lead 'y' is not among":            flow(two, "a: {agents: [{agent: x}], lead: y}"),
		"detected among the agents 'x', 'y'":   flow(two, "a: {agents: [{agent: x, delegates_to: [y]}, {agent: y, delegates_to: [x]}]}"),
		"both be the function WorkWithQA":      flow(two+", q_a: fine.js, q-a: fine.js", "a: {agents: [{agent: x, delegates_to: [q_a, q-a]}]}"),
		"description is required":              flow("x: {model: m}", plain),
		"base_url must be":                     flow("x: {description: d, base_url: localhost}", plain),
		"belongs in headers":                   flow("x: {description: d, base_url: 'http://me:pw@localhost'}", plain),
		`agent_file "gone.md"`:                 flow("x: gone.md", plain),
		"has no end":                           flow("x: open.md", plain),
		"bad.md:3:12: streaming must be":       flow("x: bad.md", plain),
		"detected among the agents 'x'":        "{version: 2, swarm: {name: s, lead: x, agents: {x: {description: d, delegates_to: [x]}}}}",
		"references undefined agent 'boss'":    "{version: 2, swarm: {name: s, lead: boss, agents: {" + two + "}}}",
	} {
		_, err := load(t, text, policies.Policy{}, "fine.js", "return 1", "open.md", "---\nmodel: m", "bad.md", "---\nmodel: m\nstreaming: 3\n---\n")
		if wantText(t, err, want); strings.Contains(fmt.Sprint(err), "\n") {
			t.Errorf("more than %q was reported:\n%v", want, err)
		}
	}
}

func TestWhatIsNotHonouredIsWarnedOf(t *testing.T) {
	workflow, err := load(t, flow(
		"x: {description: d, tools: [Read], provider: anthropic, delegates_to: [y], parameters: {messages: []}}, y: y.md",
		"a: {agents: [{agent: x, reset: true}], output_timeout: 3, input_lamda: x}",
	)+"  scratchpad: enabled\nextra: 1", policies.Policy{}, "y.md", "---\nhooks: {}\n---\nHelp.")
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, workflow.Warnings, `"tools"`, `provider "anthropic"`, "delegates_to has no effect", `"messages"`, `"reset"`,
		"output_timeout has no effect", `did you mean "input_lambda"?`, `"scratchpad"`, `"extra"`, `y.md:2:1: unknown key "hooks"`)
}

func TestVariablesCountOnlyWhereGranted(t *testing.T) {
	t.Setenv("TEAM", "otters ${OTHER}")
	t.Setenv("OTHER", "expanded twice")
	text := flow(`x: &x {description: d, system_prompt: "<${TEAM:=nobody}|${1}|${A:-b}>"}, y: *x`, "a: {agents: [{agent: y}]}")
	var none policies.Policy
	for _, c := range []struct {
		policy     policies.Policy
		own, value string
	}{
		{none, "", "nobody"},
		{none.AllowEnv("TEAM", "OTHER"), "", "otters ${OTHER}"},
		{policies.Policy{Shell: true}, "", "otters ${OTHER}"},
		{none.AllowEnv("TEAM").AllowSecret("TEAM", "localhost"), "", "nobody"},
		{none, "policy: {env: [TEAM], shell: true}", "nobody"},
		{none.AllowEnv("TEAM"), "policy: {env: []}", "nobody"},
		{policies.Policy{Shell: true}, "policy: {shell: false}", "nobody"},
	} {
		workflow, err := load(t, text+c.own, c.policy)
		if err != nil {
			t.Fatal(err)
		}
		wantText(t, asJSON(t, workflow.Tasks), asJSON(t, "<"+c.value+"|${1}|${A:-b}>"))
	}
}

func TestAnUnsetVariableOnlyKeepsTheFileFromRunning(t *testing.T) {
	workflow, err := load(t, flow(
		`x: "${FILE}", y: {description: d, base_url: "${URL}", streaming: "${STREAM}"}`,
		`a: {input_lambda: "${SCRIPT}", input_timeout: "${SECONDS}"}`,
	), policies.Policy{})
	if err != nil || len(workflow.Warnings) != 5 {
		t.Fatalf("got %v and the warnings %v", err, workflow.Warnings)
	}
	if result, err := run(t, workflow, engine.Options{Pins: map[string]string{"a": ""}}); result == nil {
		wantText(t, err, "Environment variable 'URL' is not set", "--allow-env SECONDS")
	} else {
		t.Error("the run started")
	}
}

func TestAWasmModuleSurvivesJSON(t *testing.T) {
	const module = "\x00asm\xff\x80"
	workflow, err := load(t, flow("", "a: {input_lambda: m.wasm, output_lambda: m.wasm}"), policies.Policy{}, "m.wasm", module)
	if err != nil {
		t.Fatal(err)
	}
	scripts, err := swarmsdk.Steps()[workflow.Tasks[0].Step].(engine.ScriptLister).Scripts(&engine.Task{Spec: json.RawMessage(asJSON(t, workflow.Tasks[0].Spec))})
	if err != nil || len(scripts) != 2 || scripts[0].Source != module || scripts[1].Source != module {
		t.Errorf("got %+v, %v", scripts, err)
	}
}
