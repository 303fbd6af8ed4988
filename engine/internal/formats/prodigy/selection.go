package prodigy

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/items"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/vars"
	"github.com/sluice-run/sluice/engine/steps/command"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
	"github.com/sluice-run/sluice/sandbox/userfile"
)

// itemsStep selects the items of a map or a foreach, and spawns a task for each.
type itemsStep struct{}

func (itemsStep) Run(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
	spec, err := engine.SpecOf[mapSpec](job.Task)
	if err != nil {
		return engine.Outcome{}, err
	}
	f, err := newFrame(job, spec.Settings, spec.Phase)
	if err == nil {
		err = f.loadEnv()
	}
	if err != nil {
		return engine.Outcome{}, err
	}
	input, err := f.readInput(ctx, &spec)
	var selected []string
	if err == nil {
		selected, err = spec.Query.Select(input, job.Policy)
	}
	if err != nil {
		return engine.Outcome{}, invalid(fmt.Sprintf("input %.200q", spec.Input), err)
	}
	return spawn(job, &spec, selected)
}

// Pin takes the output as the items that were selected.
func (itemsStep) Pin(job *engine.Job, output string) (engine.Outcome, error) {
	spec, err := engine.SpecOf[mapSpec](job.Task)
	if err != nil {
		return engine.Outcome{}, err
	}
	list, _ := vars.Parse(output)
	if !list.IsArray() {
		return engine.Outcome{}, runtimes.Errorf(sandbox.KindSyntax, "the pin must be the items as a JSON list")
	}
	selected, err := items.Query{}.Select(list, job.Policy)
	if err != nil {
		return engine.Outcome{}, err
	}
	return spawn(job, &spec, selected)
}

func (itemsStep) Veto(task *engine.Task, policy policies.Policy) error {
	spec, err := engine.SpecOf[mapSpec](task)
	if err != nil || !anyStep(spec.Steps, (*step).needsShell) && !spec.inputIsCommand(policy) {
		return err
	}
	return policy.CheckShell()
}

func (itemsStep) Scripts(task *engine.Task) ([]sandbox.Script, error) {
	spec, err := engine.SpecOf[mapSpec](task)
	return scriptsIn(spec.Steps), err
}

// inputIsCommand reports whether the input is known, before the run, to be a command.
func (m *mapSpec) inputIsCommand(policy policies.Policy) bool {
	if m.Loop {
		return m.Input != ""
	}
	f := &frame{job: &engine.Job{Policy: policy}, settings: m.Settings}
	_ = f.loadEnv() // a name that it leaves out is one that only the run can tell
	if path, err := f.expand(m.Input); err == nil {
		return !m.isFile("", path)
	}
	return !isOneWord(m.Input)
}

func isOneWord(template string) bool {
	return len(strings.Fields(vars.Replace(template, func(vars.Reference) (string, bool) { return "_", true }))) == 1
}

// isFile reports whether the input, which expands to path, names a file.
func (m *mapSpec) isFile(dir, path string) bool {
	if isOneWord(m.Input) && strings.EqualFold(filepath.Ext(path), ".json") {
		return true
	}
	resolved, err := policies.ResolvePath(dir, path)
	if err != nil {
		return false
	}
	info, err := os.Stat(resolved)
	return err == nil && !info.IsDir()
}

func (f *frame) readInput(ctx context.Context, spec *mapSpec) (vars.Value, error) {
	if spec.List != nil {
		list, err := f.expandJSON(gjson.ParseBytes(spec.List))
		return gjson.ParseBytes(list), err
	}
	path, err := f.expand(spec.Input)
	if !spec.Loop && spec.isFile(f.job.Dir, path) {
		if err != nil {
			return vars.Value{}, err
		}
		return f.readJSON(ctx, path)
	}
	listing := f.runShell(ctx, spec.Input, command.Spec{})
	if value, err := vars.Parse(listing.stdout); err == nil && !spec.Loop && value.Type == gjson.JSON {
		return value, listing.err
	}
	lines, err := linesOf(listing.stdout, f.job.Policy)
	return vars.Of(slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" })), cmp.Or(listing.err, err)
}

func (f *frame) readJSON(ctx context.Context, path string) (vars.Value, error) {
	policy := f.job.Policy
	if policy.Shell { // which could read it anyway
		policy = policy.AllowRead(path)
	}
	reply, err := f.job.Do(ctx, policy, f.job.Dir, runtimes.Request{Op: runtimes.OpRead, Name: path})
	if err != nil {
		return vars.Value{}, err
	}
	text := userfile.Text(reply.Data)
	value, err := vars.Parse(text)
	if err != nil || !utf8.ValidString(text) {
		// Only now, for its place and its hint: a long file is cheaper to keep as text.
		placed := document.Parse(document.Source{Name: path, Text: text, JSON: true, Policy: policy}).Err()
		return value, errors.New(cmp.Or(placed, err).Error()) // a failure of the step, and not of the workflow's syntax
	}
	return value, nil
}

// spawn puts each item in the spec of its own task, so that the state that they all read stays small.
func spawn(job *engine.Job, spec *mapSpec, selected []string) (engine.Outcome, error) {
	if most := job.Policy.Max(policies.LimitTasks); int64(spec.tasksFor(len(selected))) > most {
		return engine.Outcome{}, policies.LimitTasks.Exceeded(most)
	}
	digest := fmt.Sprintf("%x", sha256.Sum256(vars.Encode([]any{spec.Settings, spec.Phase, spec.Steps, spec.Loop})))
	group := &engine.Group{Tasks: make([]engine.Task, len(selected)), Parallel: spec.Parallel, MaxFailures: spec.MaxFailures}
	list := make([]json.RawMessage, len(selected))
	for i, item := range selected {
		list[i] = json.RawMessage(item)
		group.Tasks[i] = engine.Task{
			ID: "item_" + strconv.Itoa(i), Timeout: spec.Timeout, OnFailure: spec.OnFailure, Local: spec.local(),
			Step: kindItem, Spec: itemSpec{Digest: digest, Item: list[i], Index: i, Total: len(selected)},
		}
	}
	return engine.Outcome{Output: string(vars.Encode(list)), State: job.State(), Group: group}, nil
}
