package swarmsdk_test

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/internal/llm/llmtest"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// run runs a workflow after a trip through JSON, as a stored one has made.
func run(t *testing.T, workflow *engine.Workflow, options engine.Options) (*engine.Result, error) {
	t.Helper()
	var stored engine.Workflow
	if err := json.Unmarshal([]byte(asJSON(t, workflow)), &stored); err != nil {
		t.Fatal(err)
	}
	box := sandbox.New(sandbox.Options{})
	defer box.Close()
	options.KeepOutputs = true
	return (&engine.Engine{Sandbox: box, Steps: steps.Standard()}).Run(t.Context(), &stored, options)
}

func loadAndRun(t *testing.T, text string, options engine.Options, files ...string) (*engine.Result, error) {
	t.Helper()
	workflow, err := load(t, text, options.Policy, files...)
	if err != nil {
		t.Fatal(err)
	}
	return run(t, workflow, options)
}

func wantOutput(t *testing.T, result *engine.Result, err error, want string) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if result.Output != want {
		t.Errorf("got %q, want %q", result.Output, want)
	}
}

func TestTheExample(t *testing.T) {
	llmtest.New(t, llmtest.Rule{When: []string{"commit subjects", "fix: a crash"}, Reply: "- No more crash", Times: 1}).Setenv()
	for prompt, want := range map[string]string{"chore: tidy\nfix: a crash": "- No more crash", "chore: tidy": "Nothing changed for users."} {
		workflow, err := formats.Load(filepath.FromSlash("../../../../testdata/examples/release-notes/workflow.yml"), formats.Options{Prompt: prompt})
		if err != nil || len(workflow.Warnings) > 0 {
			t.Fatal(err, workflow)
		}
		result, err := run(t, workflow, engine.Options{})
		wantOutput(t, result, err, "# Release notes\n\n"+want)
	}
}

func TestContentFollowsTheQueue(t *testing.T) {
	text := flow("", strings.ReplaceAll(
		"join: {@, dependencies: [deep, left]}, deep: {@, dependencies: [left]}, free: {@}, left: {@, dependencies: [a]}, a: {@}, "+
			"right: {@, dependencies: [a]}", "@", "output_lambda: mark.js"))
	const mark = "return `${input.swarm.content} ${input.swarm.node}`"
	result, err := loadAndRun(t, text, engine.Options{}, "mark.js", mark)
	wantOutput(t, result, err, "go a free left right deep join\ngo a free\ngo a free left right")

	result, err = loadAndRun(t, text, engine.Options{Pins: map[string]string{"right": "pin"}}, "mark.js", mark)
	wantOutput(t, result, err, "pin deep join\ngo a free\npin")
}

func TestWhatTransformersRead(t *testing.T) {
	llmtest.New(t, llmtest.Rule{Reply: "raw"}).Setenv()
	result, err := loadAndRun(t, flow("x: {description: d}",
		"a: {agents: [{agent: x}], output_lambda: edit.js}, b: {output_lambda: edit.js}, "+
			"c: {agents: [{agent: x}], input_lambda: skip.js, dependencies: [b]}, d: {input_lambda: show.js, dependencies: [c, a]}",
	), engine.Options{},
		"edit.js", "return input.swarm.content + '!'",
		"skip.js", "return {$skip: true}",
		"show.js", `const {all_results, ...rest} = input.swarm
			return JSON.stringify([rest, Object.values(all_results).map(r => r.agent + "=" + r.content), tasks.map(t => t.workerOutput)])`)
	wantOutput(t, result, err, `[{"event":"input","node":"d","original_prompt":"go","content":null,"dependencies":["c","a"]},`+
		`["x=raw","computation:b=raw!!","skipped:c=raw!!"],["raw!!","raw!"]]`)
}

func TestHowCommandsEnd(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("commands need sh")
	}
	t.Setenv("SWARM_SDK_TRANSFORMER_COMMAND_TIMEOUT", "0.5")
	for _, c := range []struct {
		command string
		kind    sandbox.Kind
		text    string
	}{
		{"cat", "", `{"event":"input","node":"a","original_prompt":"go","content":"go","dependencies":[]}`},
		{`printf '%s\n\r\n' $SWARM_SDK_NODE_NAME`, "", "a\n"},
		{"echo ignored; exit 1", "", "go"},
		{"echo ' no ' >&2; exit 2", "command", "no"},
		{"exit 2", "command", "Transformer halted workflow (exit 2)"},
		{"echo why >&2; exit 3", "command", "Transformer exited with code 3\nSTDERR: why\n"},
		{"kill -9 $$", "command", "Transformer command failed: Command 'sh' was ended by signal: killed"},
		{"sleep 600", "timeout", "Transformer command timed out after 0.5s"},
	} {
		timeout := ", input_timeout: 60"
		if c.kind == "timeout" {
			timeout = ""
		}
		text := flow("", "a: {input_command: "+asJSON(t, c.command)+timeout+"}, b: {input_command: exit 1, input_timeout: 60}")
		result, err := loadAndRun(t, text, engine.Options{Policy: policies.Policy{Shell: true}})
		if c.kind == "" {
			wantOutput(t, result, err, c.text+"\n"+c.text)
			continue
		}
		if failure := result.Tasks[0].Error; failure == nil || failure.Kind != c.kind || failure.Message != c.text ||
			result.Error.Message != "Input transformer halted workflow for node 'a': "+c.text || result.Tasks[1].Status != engine.Skipped {
			t.Errorf("%s: got %s", c.command, asJSON(t, result))
		}
	}
}

func TestARunThatCannotFinishDoesNotStart(t *testing.T) {
	llmtest.Unsetenv(t)
	for want, node := range map[string]string{"--allow-shell": "output_command: cat", "OPENAI_BASE_URL": "agents: [{agent: x}]"} {
		result, err := loadAndRun(t, flow("x: {description: d}", "a: {"+node+"}"), engine.Options{})
		if wantText(t, err, want); result != nil {
			t.Errorf("%s: the run started", node)
		}
	}
}

func TestStoredResultsStandInForEarlierNodes(t *testing.T) {
	server := llmtest.New(t,
		llmtest.Rule{When: []string{"first"}, Status: 401, Times: 1},
		llmtest.Rule{When: []string{"first"}, Reply: "second"},
		llmtest.Rule{Reply: "first"})
	server.Setenv()
	const keeps = "{agents: [{agent: x, reset_context: false}]}"
	text, stored := flow("x: {description: d}", "a: "+keeps+", b: "+keeps), map[string]string{}
	_, err := loadAndRun(t, text, engine.Options{OnEvent: func(event engine.Event) {
		if event.Type == engine.TaskFinished {
			stored[event.Task.ID] = asJSON(t, event.Result)
		}
	}})
	wantText(t, err, "401")
	result, err := loadAndRun(t, text, engine.Options{Reuse: func(job *engine.Job) (result engine.TaskResult, ok bool) {
		ok = json.Unmarshal([]byte(stored[job.Task.ID]), &result) == nil
		return result, ok
	}})
	wantOutput(t, result, err, "first\nsecond")
	if requests := server.Requests(); len(requests) != 3 || requests[2].Text() != "go\nfirst\nfirst" {
		t.Errorf("the requests were %v", requests)
	}
}

func TestAVariableStaysTextInACommand(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("this needs sh")
	}
	const note = `it's "so"; $(echo ran) | cat`
	t.Setenv("NOTE", note)
	t.Setenv("PROGRAM", "printf %s-")
	for command, want := range map[string]string{
		`echo ${NOTE}`:              note,
		`printf %s "${NOTE}"`:       note,
		`printf %s '${NOTE}'`:       note,
		"cat <<'E'\n${NOTE}\nE":     note,
		`${PROGRAM} a b`:            "a-b-",
		`${NO_SUCH_NAME:=echo 'a'}`: "a",
		`sh -c 'echo ${NOTE}'`:      "Transformer command failed: ${NOTE} must be a plain word",
	} {
		policy := policies.Policy{Shell: true}
		workflow, err := load(t, flow("", "a: {input_command: "+asJSON(t, command)+"}"), policy)
		if err != nil {
			t.Fatal(err)
		}
		if result, err := run(t, workflow, engine.Options{Policy: policy}); err != nil {
			wantText(t, err, want)
		} else if result.Output != want {
			t.Errorf("%s printed %q", command, result.Output)
		}
	}
}
