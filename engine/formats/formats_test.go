package formats_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/steps/agent"
	"github.com/sluice-run/sluice/policies"
)

func TestAgentsAreLoweredWhole(t *testing.T) {
	workflow, err := formats.Parse([]byte(`[
		{"id": "plain", "title": null, "qcRole": "", "timeout": "5s"},
		{"id": "full", "prompt": "Write.", "agentRoleDescription": "Poet", "recommendedModel": "small",
		 "qcRole": "Critic", "verificationCriteria": "Rhymes", "maxRetries": 0}
	]`), formats.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []agent.Spec{
		{Model: "gpt-4.1"},
		{Role: "Poet", Prompt: "Write.", Model: "small", QC: &agent.QC{Role: "Critic", Criteria: []string{"Rhymes"}, Attempts: 2}},
	} {
		if got := workflow.Tasks[i].Spec; !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if got := workflow.Tasks[0].Timeout; got != 5*time.Second {
		t.Errorf("the timeout is %v", got)
	}
}

func TestParseReadsOnlyWhatThePolicyGrants(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"open.js", ".hidden.js"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("return 1"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	granted := policies.Policy{}.AllowRead(dir)
	for _, c := range []struct {
		file   string
		policy policies.Policy
		want   string
	}{
		{"open.js", granted, "<nil>"},
		{"open.js", policies.Policy{}, "Read operations blocked"},
		{"absent.js", policies.Policy{}, "Read operations blocked"},
		{".hidden.js", granted, "Read operations blocked"},
		{"../beside.js", granted, "Read operations blocked"},
		{".", granted, "not a plain file"},
		{"open.js", granted.WithLimit(policies.LimitScript, 4), "--max-script"},
		{"open.js", granted.WithLimit(policies.LimitWorkflow, 4), "--max-workflow"},
	} {
		text := fmt.Sprintf(`[{"id": "a", "taskType": "transformer", "lambdaFile": %q}]`, c.file)
		_, err := formats.Parse([]byte(text), formats.Options{Dir: dir, Policy: c.policy})
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v, want %s", c.file, err, c.want)
		}
	}
}

func TestInvalidWorkflows(t *testing.T) {
	const lambda = `"id": "a", "taskType": "transformer"`
	for text, want := range map[string]string{
		`{"steps": []}`:                       "not a workflow of any known format",
		"# nothing":                           "the file is empty",
		`[1, 2]`:                              "not a workflow of any known format",
		`[]`:                                  "the workflow has no tasks",
		`{"tasks": null}`:                     "the workflow has no tasks",
		`{"tasks": {}}`:                       "tasks must be a list, not a mapping",
		`{"tasks": [7]}`:                      "task: expected a mapping, found a number",
		`[{"prompt": "x"}]`:                   "task: id is required",
		`[{"id": "a", "dependencies": "b"}]`:  `task "a": dependencies must be a list, not "b"`,
		`[{"id": "a", "dependencies": [[]]}]`: "each entry of dependencies must be a text",
		`[{` + lambda + `, "retries": -1}]`:   "retries must be a whole number, 0 or more, not -1",
		`[{` + lambda + `, "timeout": "x"}]`:  `timeout must be a duration such as "5s" or "300ms", not "x"`,

		`[{` + lambda + `, "continueOnError": "yes"}]`:                                                  `must be true or false, not "yes"`,
		`[{` + lambda + `, "lambdaScript": "x", "lambdaFile": "b.js"}]`:                                 `both a lambdaScript and the lambdaFile "b.js"`,
		`[{` + lambda + `, "lambdaScript": "x", "lambdaLanguage": "wasm"}]`:                             "cannot be written inline",
		`{"tasks": [{` + lambda + `, "lambdaId": "l"}], "lambdas": [{"id": "l"}]}`:                      `task "a": the entry "l" of lambdas has no script`,
		`{"tasks": [{` + lambda + `, "lambdaId": "l"}], "lambdas": [{"id": "l"}, {"id": "l"}]}`:         "duplicate id in lambdas",
		`{"tasks": [{` + lambda + `, "lambdaId": "l"}], "lambdas": [{"id": "l", "language": "cobol"}]}`: `task "a": unknown language "cobol"`,
		`{"policy": {"raed": []}, "tasks": [{"id": "a"}]}`:                                              `w:1:13: policy: unknown key "raed"`,
	} {
		if _, err := formats.Parse([]byte(text), formats.Options{Name: "w"}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s:\ngot  %v\nwant %s", text, err, want)
		}
	}
}

func BenchmarkParseChain(b *testing.B) {
	text := []byte(`{"lambdas": [{"id": "step", "script": "return 1"}], "tasks": [{"id": "t0"}`)
	for i := range 1500 {
		text = fmt.Appendf(text, `, {"id": "t%d", "taskType": "transformer", "title": "step", "lambdaId": "step", "dependencies": ["t%d"]}`, i+1, i)
	}
	text = append(text, "]}"...)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := formats.Parse(text, formats.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
