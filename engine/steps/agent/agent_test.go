package agent_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/internal/llm/llmtest"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/sandbox"
)

const (
	failed = "### QC VERDICT: FAIL\n### SCORE: 30\n### FEEDBACK:\nVague.\n### ISSUES FOUND:\n- No export\n### REQUIRED FIXES:\n- Name both"
	passed = "### QC VERDICT: PASS\n### SCORE: 90"
)

func runExample(t *testing.T, onEvent func(engine.Event)) (*engine.Result, error) {
	workflow, err := formats.Load("../../../testdata/examples/reviewed-note/workflow.json", formats.Options{})
	if err != nil {
		t.Fatal(err)
	}
	box := sandbox.New(sandbox.Options{})
	defer box.Close()
	runner := engine.Engine{Sandbox: box, Steps: steps.Standard()}
	return runner.Run(t.Context(), workflow, engine.Options{OnEvent: onEvent})
}

func TestAnAnswerIsSentBackUntilItPasses(t *testing.T) {
	server := llmtest.New(t,
		llmtest.Rule{Status: 429, Times: 1},
		llmtest.Rule{When: []string{"Release manager", "Names every change", "Is one sentence", "- Add CSV export", "Things changed."}, Reply: failed},
		llmtest.Rule{When: []string{"Release manager", "CSV in, sync out."}, Reply: passed},
		llmtest.Rule{When: []string{"Technical writer", "- Add CSV export", "30", "Vague.", "No export", "Name both"}, Reply: "CSV in, sync out."},
		llmtest.Rule{When: []string{"Technical writer", "changes:\n- Add CSV export"}, Reply: "Things changed.", Times: 1},
	)
	server.Setenv()
	t.Setenv("MIMIR_DEFAULT_MODEL", "small")
	t.Setenv("MIMIR_QC_MODEL", "large")
	var seen strings.Builder
	result, err := runExample(t, func(event engine.Event) {
		switch d := event.Details; {
		case event.Type == engine.TaskWrote:
			seen.WriteString(event.Text)
		case event.Text == "worker-start":
			fmt.Fprintf(&seen, "%v %v, retry %v: ", d["phase"], d["attemptNumber"], d["isRetry"])
		case event.Text == "qc-complete":
			fmt.Fprintf(&seen, ": %v %v %v\n", d["passed"], d["score"], d["gap"])
		case event.Type == engine.TaskPhase:
			seen.WriteString(" " + event.Text)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	if result.Output != "CSV in, sync out. (score 90)" || result.Tokens != (engine.Tokens{Input: 4 * llmtest.InputTokens, Output: 4 * llmtest.OutputTokens}) {
		t.Errorf("got %q for %+v", result.Output, result.Tokens)
	}
	want := `worker 1, retry false: Things changed. worker-complete qc-start: false 30 map[feedback:Vague. issues:[No export] requiredFixes:[Name both]]
worker 2, retry true: CSV in, sync out. worker-complete qc-start: true 90 <nil>
`
	if seen.String() != want {
		t.Errorf("the events were\n%s", &seen)
	}
	var models []string
	for _, request := range server.Requests() {
		models = append(models, request.Model)
	}
	if !slices.Equal(models, []string{"small", "small", "large", "small", "large"}) {
		t.Errorf("the models were %v", models)
	}
}

func TestOnlyAFailedReviewKeepsTheAnswer(t *testing.T) {
	for message, c := range map[string]struct {
		review   llmtest.Rule
		output   string
		requests int
	}{
		"QC verification failed on attempt 3 of 3, with a score of 30: No export": {llmtest.Rule{Reply: failed}, "Things changed.", 6},
		`model "gpt-4.1" at `: {llmtest.Rule{Status: 401}, "", 2},
	} {
		server := llmtest.New(t, llmtest.Rule{When: []string{"Technical writer"}, Reply: "Things changed."}, c.review)
		server.Setenv()
		result, _ := runExample(t, nil)
		note := result.Tasks[1]
		if note.Error == nil || note.Error.Kind != sandbox.KindAgent || !strings.HasPrefix(note.Error.Message, message) ||
			note.Output != c.output || (note.QC != nil) != (c.output != "") || note.Tokens.Input == 0 || len(server.Requests()) != c.requests {
			t.Errorf("%s: got %+v after %d requests", message, note, len(server.Requests()))
		}
	}
}
