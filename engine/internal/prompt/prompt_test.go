package prompt

import (
	"testing"

	"github.com/sluice-run/sluice/sandbox"
)

func TestBuild(t *testing.T) {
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
		if got := Build(c.template, c.inputs); got != c.want {
			t.Errorf("%q: got %q, want %q", c.template, got, c.want)
		}
	}
}
