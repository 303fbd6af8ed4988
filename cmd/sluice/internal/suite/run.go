package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/sluice-run/sluice/cmd/sluice/internal/input"
	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
	"github.com/sluice-run/sluice/cmd/sluice/internal/watch"
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// executionID is every test's meta.executionId, so that an output which holds it stays the same.
const executionID = "test"

// A Runner runs cases. It is safe for concurrent use.
type Runner struct {
	Sandbox *sandbox.Sandbox
	// Rights returns a policy as the user's flags change it.
	Rights func(base policies.Policy) (policies.Policy, error)
	// Update has expectations that differ rewritten.
	Update bool
	Watch  *watch.Session
}

// Find returns the cases at paths, and has their files watched, with the folders where more may turn up.
func (r *Runner) Find(paths []string) ([]Case, error) {
	cases, err := find(paths, r.Update)
	r.Watch.Read(paths...)
	for _, c := range cases {
		r.Watch.Read(filepath.Dir(c.Name))
		r.Watch.Source(append(c.Files(), cmp.Or(c.Subject, c.Name))...)
		if r.Update {
			r.Watch.Writes(c.Name + wantSuffix)
			r.Watch.Writes(c.Name + failsSuffix)
		}
	}
	return cases, err
}

// Run runs one case and judges it.
func (r *Runner) Run(ctx context.Context, c Case) Verdict {
	var outcome Outcome
	policy, err := r.Rights(policies.Default(".", filepath.Dir(c.Name)))
	if err == nil {
		err = errors.Join(c.Validate(), checkFiles(c, policy))
	}
	if err == nil && c.IsLambda() {
		outcome, err = r.runLambda(ctx, c, policy)
	} else if err == nil {
		outcome, err = r.runWorkflow(ctx, c, policy)
	}
	var verdict Verdict
	if err = errors.Join(err, ctx.Err()); err == nil {
		verdict, err = judge(c, outcome, policy, r.Update)
	}
	if err != nil {
		return Verdict{Case: c, Status: Invalid, Reason: "the test is invalid", Details: render.Error("", err)}
	}
	if verdict.Status == Failed && verdict.Error != nil && verdict.Details == "" {
		verdict.Details = render.Error("", verdict.Error)
	}
	return verdict
}

// checkFiles refuses a file that would block a read, and a link that would
// hand the lambda a file from outside its rights.
func checkFiles(c Case, policy policies.Policy) error {
	for _, path := range append(c.Files(), c.Subject) {
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not a plain file", path)
		}
		if info, err := os.Lstat(path); err != nil || info.Mode()&fs.ModeSymlink == 0 || path == c.Subject {
			continue
		}
		target, err := policies.ResolvePath("", path)
		if err == nil {
			err = policy.AllowRead(policies.Default(filepath.Dir(path)).Read...).Paths("").CheckRead(target)
		}
		if err != nil {
			return fmt.Errorf("%s is a link: %w", path, err)
		}
	}
	return nil
}

func (r *Runner) runLambda(ctx context.Context, c Case, policy policies.Policy) (Outcome, error) {
	script, err := input.Script(c.Subject, "", policy)
	if err != nil {
		return Outcome{}, err
	}
	call := sandbox.Call{Script: script, Policy: policy, Dir: filepath.Dir(c.Subject)}
	if c.Record != "" {
		call, err = r.savedCall(c.Record, script)
	} else {
		call.Input, err = new(input.Reader).Lambda(c.Subject, executionID, c.Input, c.Upstream, policy)
	}
	if err != nil {
		return Outcome{}, err
	}
	result, err := r.Watch.Run(ctx, r.Sandbox, call)
	return Outcome{Result: result, Error: runtimes.AsError(err)}, nil
}

// savedCall returns a call of script that a record file answers. Anyone may have
// written that file, so its policy grants nothing, and can only lower the default limits.
func (r *Runner) savedCall(path string, script sandbox.Script) (sandbox.Call, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return sandbox.Call{}, err
	}
	record, err := sandbox.DecodeRecord(data, nil)
	if err != nil {
		return sandbox.Call{}, fmt.Errorf("%s: %w", path, err)
	}
	call := WithScript(record, script)
	base := policies.Default(".", script.Dir)
	lower := base.Narrow(call.Policy)
	base.Timeout, base.Memory, base.Limits = lower.Timeout, lower.Memory, lower.Limits
	call.Policy, err = r.Rights(base)
	return call, err
}

// WithScript returns a call that runs a script from a file against a record.
func WithScript(record *sandbox.Record, script sandbox.Script) sandbox.Call {
	script.PrintIsOutput = record.Call().Script.PrintIsOutput && script.Language == sandbox.Python
	return record.CallWith(script)
}

func (r *Runner) runWorkflow(ctx context.Context, c Case, policy policies.Policy) (outcome Outcome, err error) {
	var pins map[string]string
	var given struct {
		Prompt string            `json:"prompt"`
		Tool   string            `json:"tool"`
		Vars   map[string]string `json:"vars"`
	}
	if err := errors.Join(readJSON(c.Pins, policy, &pins), readJSON(c.Input, policy, &given)); err != nil {
		return outcome, err
	}
	workflow, err := formats.Load(c.Subject, formats.Options{Policy: policy, Prompt: given.Prompt, Tool: given.Tool, Vars: given.Vars})
	r.Watch.Workflow(c.Subject, workflow)
	for i := 0; workflow != nil && i < len(workflow.Warnings); i++ {
		outcome.Warnings = append(outcome.Warnings, workflow.Warnings[i].Error())
	}
	if err != nil {
		return outcome, err
	}
	for i := range workflow.Tasks {
		task := &workflow.Tasks[i]
		if _, pinned := pins[task.ID]; task.Agent && !pinned {
			err = errors.Join(err, fmt.Errorf("task %q would call a model: pin its output in %s.pins.json", task.ID, c.Name))
		}
	}
	if err != nil {
		return outcome, err
	}
	runID := executionID
	if workflow.Format == "prodigy" {
		runID = "" // it names branches, which cases must not share
	}
	runner := engine.Engine{Sandbox: r.Sandbox, Steps: steps.Standard()}
	result, err := runner.Run(ctx, workflow, r.Watch.Follow(engine.Options{
		Policy: policy, Pins: pins, Dir: workflow.Dir, RunID: runID,
		OnEvent: func(event engine.Event) {
			switch event.Type {
			case engine.TaskLogged:
				outcome.Logs = append(outcome.Logs, event.Log)
			case engine.TaskWarned:
				outcome.Warnings = append(outcome.Warnings, event.Text)
			default:
			}
		},
	}))
	if result == nil {
		return outcome, err
	}
	outcome.Output, outcome.Error = result.Output, runtimes.AsError(err)
	outcome.Duration = time.Duration(result.DurationMs * float64(time.Millisecond))
	return outcome, nil
}

// readJSON decodes a file that a case may lack.
func readJSON(path string, policy policies.Policy, into any) error {
	if path == "" {
		return nil
	}
	return new(input.Reader).JSON(path, policy, into, true)
}
