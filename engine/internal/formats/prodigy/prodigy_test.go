package prodigy_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/policies"
)

// A project is a repository with one commit. Steps find it as $PROJECT.
type project struct {
	*testing.T
	dir string
	// kept holds the results of earlier runs, by all that went into them.
	kept    map[string]engine.TaskResult
	onEvent func(engine.Event)
}

func newProject(t *testing.T) *project {
	for _, program := range []string{"bash", "git"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("there is no %s", program)
		}
	}
	p := &project{T: t, dir: t.TempDir(), kept: map[string]engine.TaskResult{}, onEvent: func(engine.Event) {}}
	t.Setenv("TMPDIR", t.TempDir())
	t.Setenv("PROJECT", p.dir)
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	p.sh(`git init -q -b main; git config user.name Test; git config user.email test@example.com
		echo old > notes; echo old > plan; git add .; git commit -qm start`)
	return p
}

func (p *project) sh(script string) string {
	p.Helper()
	cmd := exec.Command("bash", "-ec", script)
	cmd.Dir = p.dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		p.Fatalf("%s: %v: %s", script, err, out)
	}
	return strings.Join(strings.Fields(string(out)), " ")
}

func (p *project) expect(got, want string) {
	p.Helper()
	if got != want {
		p.Errorf("got %q, want %q", got, want)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// run takes a workflow through JSON and runs it, keeping what earlier runs finished.
func (p *project) run(ctx context.Context, text string) *engine.Result {
	p.Helper()
	var workflow engine.Workflow
	if err := json.Unmarshal(must(json.Marshal(must(formats.Parse([]byte(text), formats.Options{Dir: p.dir})))), &workflow); err != nil {
		p.Fatal(err)
	}
	runner := engine.Engine{Steps: steps.Standard()}
	runner.Steps["deploy"] = engine.StepFunc(func(_ context.Context, job *engine.Job) (engine.Outcome, error) {
		attributes, err := engine.SpecOf[map[string]string](job.Task)
		return engine.Outcome{Output: "to " + attributes["region"]}, err
	})
	var keys sync.Map
	earlier := maps.Clone(p.kept)
	result, err := runner.Run(ctx, &workflow, engine.Options{
		Policy: policies.Policy{Shell: true}, Dir: p.dir, RunID: "run", KeepOutputs: true,
		Reuse: func(job *engine.Job) (engine.TaskResult, bool) {
			key := job.Task.ID + string(must(json.Marshal(job.Task.Spec)))
			for _, input := range slices.Concat(job.Inputs, job.After) {
				key += input.Output + string(input.State)
			}
			keys.Store(job.Task.ID, key)
			return earlier[key], true
		},
		OnEvent: func(event engine.Event) {
			if p.onEvent(event); event.Type == engine.TaskFinished {
				if key, ok := keys.Load(event.Task.ID); ok {
					p.kept[key.(string)] = *event.Result
				}
			}
		},
	})
	if result == nil {
		p.Fatal(err)
	}
	return result
}

func statuses(result *engine.Result) string {
	var all []string
	for _, task := range result.Tasks {
		all = append(all, string(task.Status))
	}
	return strings.Join(all, " ")
}

func TestSteps(t *testing.T) {
	for name, c := range map[string]struct{ text, statuses, output string }{
		"captures": {`
- {shell: "echo '{\"z\": 1.50, \"success\": \"own\"}'; echo e >&2", capture: box, capture_format: json}
- {shell: exit 1, when: "${box.z} > 2"}
- shell: echo ${box} ${box.success} ${box.stderr} ${last.exit_code}`, "success skipped success", `{"z":1.50,"success":"own"} own e 0`},
		"a handler does not replace the output": {`
- {shell: echo main, on_success: {shell: echo extra, capture: more}}
- shell: echo ${last.output} ${more}`, "success success", "main extra"},
		"what is no variable is the shell's": {`
- {shell: echo 2, capture: v}
- id: own
  shell: own=a.b; echo ${own} ${own%.b} ${none:-x.y} ${#own} "\${v.x}" "${v.x:-a  b}" ${none|default:${v}}
- shell: echo ${v[0]}
  allow_failure: true
- shell: echo ${other.x}
  allow_failure: true
- shell: echo ${own.output}`, "success success failure failure success", "a.b a x.y 3 ${v.x} a  b 2"},
		"a failed on_success": {`- {shell: echo main, on_success: {shell: exit 2}}`, "failure", "main"},
		"retry":               {`- {shell: "echo >> n; wc -l < n | tr -d ' '; exit 1", retry: {initial_delay: 0s}}`, "failure", "3"},
		"foreach": {`
- env: {WORD: w}
  foreach: {foreach: seq 4, max_items: 3, parallel: true, continue_on_error: true, do: [{shell: "echo $WORD${item}; [ ${item} != 2 ]"}]}`,
			"success", "w1\nw2\nw3"},
		"foreach stops": {`- foreach: {input: [a, b], do: [{shell: "echo ${item}; false"}]}`, "failure", "a"},
		"go handler":    {"env: {TO: north}\ncommands: [{handler: {name: deploy, attributes: {region: '${TO}'}}}]", "success", "to north"},
		"files": {`
- write_file: {path: .hidden/a.yml, content: "{b: [1], a: x}", format: yaml, create_dirs: true, mode: "0600"}
- {shell: echo kept, output_file: out}
- {write_file: {path: ../outside, content: x}, allow_failure: true}
- {write_file: {path: bad, content: "{", format: json}, allow_failure: true}
- shell: cat $(find .hidden -type f -perm 600) out`, "success success failure failure success", "b:\n- 1\na: x\nkept"},
		"an item's time": {`
mode: mapreduce
map: {input: echo a, agent_timeout_secs: 0.2, agent_template: [{shell: sleep 60, allow_failure: true}]}
reduce: [{shell: "echo ${map.results[0].status}"}]`, "success failure success", "Timeout"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t)
			result := p.run(t.Context(), c.text)
			p.expect(statuses(result), c.statuses)
			p.expect(result.Output, c.output)
		})
	}
}

const edits = `
mode: mapreduce
map:
  input: printf '%%s\n' %s
  max_parallel: %d
  agent_template:
    - shell: echo ${item} >> $PROJECT/.git/ran; echo ${item_index} > ${item}; git add .; git commit -qm ${item}
    - shell: %s
reduce: [{shell: "echo ${map.successful} ${map.failed}"}]`

func TestMergeKeepsUncommittedChanges(t *testing.T) {
	p := newProject(t)
	p.sh("echo mine > notes; echo staged > plan; git add plan; echo mine > loose")
	result := p.run(t.Context(), fmt.Sprintf(edits, "a notes b a loose", 5, "git checkout -q --detach; git commit -qm more --allow-empty"))
	p.expect(statuses(result), "success success failure success failure failure success")
	p.expect(p.sh("cat a b notes plan loose; git diff --cached --name-only; git worktree list | wc -l; ls $TMPDIR"), "0 2 mine staged mine plan 1")
	for _, task := range result.Tasks {
		if task.Error != nil {
			_, branch, _ := strings.Cut(task.Error.Message, "on the branch ")
			p.expect(p.sh("git rev-list --count main.."+branch), "2")
		}
	}
	p.expect(p.sh("git branch | wc -l"), "4")
}

func TestResumeRunsOnlyWhatIsLeft(t *testing.T) {
	p := newProject(t)
	text := fmt.Sprintf(edits, "a b c", 1, "test ${item} != b -o -e $PROJECT/.git/mended")
	p.expect(p.run(t.Context(), text).Output, "2 1")
	p.sh("touch .git/mended")
	p.expect(p.run(t.Context(), text).Output, "3 0")
	p.expect(p.sh("cat .git/ran a b c"), "a b c b 0 1 2")
}

func TestInterruptKeepsCommits(t *testing.T) {
	p := newProject(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var said string
	p.onEvent = func(event engine.Event) { said += event.Text }
	marker := filepath.Join(p.dir, ".git", "waiting")
	go func() {
		for _, err := os.Stat(marker); err != nil && ctx.Err() == nil; _, err = os.Stat(marker) {
			time.Sleep(5 * time.Millisecond)
		}
		cancel()
	}()
	text := fmt.Sprintf(edits, "a b", 1, "if [ ${item} = b ] && mkdir $PROJECT/.git/waiting; then sleep 60; fi")
	p.expect(statuses(p.run(ctx, text)), "success success cancelled cancelled")
	p.expect(p.sh("git log --format=%s main..$(git branch --list 'sluice/run/item_1*' | tr -d ' '); git worktree list | wc -l"), "b 1")
	if !strings.Contains(said, "sluice/run/*") {
		t.Errorf("it does not say where the commits are: %q", said)
	}

	// What a killed run would have left as well.
	p.sh("git worktree add -q -b sluice/run/item_1-0 $TMPDIR/sluice-item_1-0; git -C $TMPDIR/sluice-item_1-0 commit -qm killed --allow-empty")
	p.expect(p.run(t.Context(), text).Output, "2 0")
	p.expect(p.sh("cat .git/ran a b; git worktree list | wc -l; git log -1 --format=%s sluice/run/item_1-0"), "a b b 0 1 1 killed")
}

func TestProblemsAndWarnings(t *testing.T) {
	workflow, err := formats.Parse([]byte(`
mode: mapreduce
merge: {}
setup: [{name: build, shel: make}, {shell: a, claude: b}, {handler: {name: lost}}, {handler: {name: lambda}}]
map: {filter: "a ==", agent_template: {commands: [{shell: a, validate: {}, on_failure: {commands: [b], strategy: x}}]}}`), formats.Options{Check: true})
	said := fmt.Sprint(err, workflow.Warnings)
	for _, want := range []string{
		"no command", "shell and claude", "own kinds", "input is required", "filter is malformed",
		`"merge"`, `"validate"`, `"strategy"`, "lost is not registered",
	} {
		if !strings.Contains(said, want) {
			t.Errorf("nothing says %q in %s", want, said)
		}
	}
	if local := workflow.Tasks[4].Local; local != "git worktrees" {
		t.Errorf("the map is tied to this machine by %q", local)
	}
}

func TestAnItemRunsAgainOnlyIfItsStepsChanged(t *testing.T) {
	p := newProject(t)
	const text = "mode: mapreduce\nmap: {input: echo a, max_parallel: %d, agent_template: [{shell: echo %s >> $PROJECT/.git/ran}]}"
	p.run(t.Context(), fmt.Sprintf(text, 1, "old"))
	p.run(t.Context(), fmt.Sprintf(text, 2, "old"))
	p.run(t.Context(), fmt.Sprintf(text, 2, "new"))
	p.expect(p.sh("cat .git/ran"), "old new")
}
