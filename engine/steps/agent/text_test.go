package agent

import (
	"reflect"
	"testing"

	"github.com/sluice-run/sluice/sandbox"
)

func TestBuildPrompt(t *testing.T) {
	type inputs = []sandbox.TaskResult
	agent := func(id, output string) sandbox.TaskResult {
		return sandbox.TaskResult{TaskID: id, WorkerOutput: &output}
	}
	lambda := func(id, output string) sandbox.TaskResult {
		return sandbox.TaskResult{TaskID: id, LambdaName: "L" + id, TransformerOutput: &output}
	}
	const a, b, rest = "{Previous task output: a}", "{Previous task output: b}", "\n\n[Task Prompt]\n"
	for _, c := range []struct {
		template string
		inputs   inputs
		want     string
	}{
		{a + a + b, inputs{agent("a", "$&")}, "$&$&" + b},
		{a + b, inputs{agent("a", b), lambda("b", a)}, b + a},
		{"Go", inputs{lambda("a", b), agent("b", "2")}, "[Previous Task Output (b)]\n2" + rest + "[Previous Lambda Output (La)]\n" + b + rest + "Go"},
		{" \n", inputs{lambda("a", "1"), lambda("b", "2")}, "[Previous Lambda Output (Lb)]\n2" + rest + "1"},
		{"", inputs{agent("a", "1")}, "[Previous Task Output (a)]\n1" + rest},
		{a, inputs{agent("a", ""), lambda("b", "2")}, "2"},
		{a, inputs{lambda("b", "2"), agent("a", "")}, "[Previous Lambda Output (Lb)]\n2" + rest},
	} {
		if got := buildPrompt(c.template, c.inputs); got != c.want {
			t.Errorf("%q: got %q, want %q", c.template, got, c.want)
		}
	}
}

func TestParseReview(t *testing.T) {
	none := []string{}
	unclear := sandbox.QCResult{Issues: []string{"No particular issue was named"}, RequiredFixes: []string{"Do all that the task asks"}}
	for text, want := range map[string]sandbox.QCResult{
		"### QC VERDICT: pass": {Passed: true, Issues: none, RequiredFixes: none},
		"### QC Verdict: **PASS**\n### **SCORE:** 12/100\n### FEEDBACK: Thin.\n\nVery. ### End": {
			Passed: true, Score: 12, Feedback: "Thin.\n\nVery.", Issues: none, RequiredFixes: none,
		},
		"No ### QC VERDICT: PASS.\r\n### QC VERDICT: FAIL\r\n### SCORE: 250\r\n### ISSUES FOUND:\r\nSo:\r\n  - a-b \r\n---\r\n### REQUIRED FIXES (if FAIL):\r\n-c": {
			Score: 100, Issues: []string{"a-b"}, RequiredFixes: []string{"c"},
		},
		"Looks good. QC VERDICT: PASS": unclear,
		"### QC VERDICT: PASS or FAIL": unclear,
		"### QC VERDICT: passable":     unclear,
	} {
		if got := parseReview(text); !reflect.DeepEqual(*got, want) {
			t.Errorf("%q: got %+v, want %+v", text, *got, want)
		}
	}
}
