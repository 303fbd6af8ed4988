package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/sluice-run/sluice/cmd/sluice/internal/suite"
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// testExecutionID is every test's meta.executionId, so that an output which holds it stays the same.
const testExecutionID = "test"

// testCase runs one case and judges it.
func (a *app) testCase(ctx context.Context, box *sandbox.Sandbox, flags *testFlags, c suite.Case) suite.Verdict {
	var outcome suite.Outcome
	policy, err := flags.rights.policy(filepath.Dir(c.Name))
	if err == nil {
		err = errors.Join(c.Validate(), checkCaseFiles(c, policy))
	}
	if err == nil && c.IsLambda() {
		outcome, err = a.testLambda(ctx, box, c, flags.rights, policy)
	} else if err == nil {
		outcome, err = a.testWorkflow(ctx, box, c, policy)
	}
	var verdict suite.Verdict
	if err = errors.Join(err, ctx.Err()); err == nil {
		verdict, err = suite.Judge(c, outcome, policy, flags.update)
	}
	if err != nil {
		var problems strings.Builder
		(&app{stderr: &problems}).printError("", err)
		return suite.Verdict{Case: c, Status: suite.Invalid, Reason: "the test is invalid", Details: problems.String()}
	}
	if verdict.Status == suite.Failed && verdict.Error != nil && verdict.Details == "" {
		verdict.Details = formatError("", verdict.Error)
	}
	return verdict
}

// checkCaseFiles refuses a file that would block a read, and a link that would
// hand the lambda a file from outside its rights.
func checkCaseFiles(c suite.Case, policy policies.Policy) error {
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

func (a *app) testLambda(ctx context.Context, box *sandbox.Sandbox, c suite.Case, rights *rightsFlags, policy policies.Policy) (suite.Outcome, error) {
	script, err := readScript(c.Subject, "", policy)
	if err != nil {
		return suite.Outcome{}, err
	}
	call := sandbox.Call{Script: script, Policy: policy, Dir: filepath.Dir(c.Subject)}
	if c.Record != "" {
		call, err = savedCall(c.Record, script, rights)
	} else if call.Input, err = a.readInput(c.Input, c.Upstream, policy); c.Input == "" {
		name := strings.TrimSuffix(filepath.Base(c.Subject), filepath.Ext(c.Subject))
		call.Input.Meta = sandbox.Meta{TransformerID: name, LambdaName: name, DependencyCount: len(c.Upstream), ExecutionID: testExecutionID}
	}
	if err != nil {
		return suite.Outcome{}, err
	}
	call.Record = a.watch != nil
	result, err := box.Run(ctx, call)
	a.watch.noteCall(result.Record)
	return suite.Outcome{Result: result, Error: runtimes.AsError(err)}, nil
}

// savedCall returns a call of script that a record file answers. Anyone may have
// written that file, so its policy grants nothing, and can only lower the default limits.
func savedCall(path string, script sandbox.Script, rights *rightsFlags) (sandbox.Call, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return sandbox.Call{}, err
	}
	record, err := sandbox.DecodeRecord(data, nil)
	if err != nil {
		return sandbox.Call{}, fmt.Errorf("%s: %w", path, err)
	}
	call := withScript(record.Call(), script)
	base := policies.Default(".", script.Dir)
	lower := base.Narrow(call.Policy)
	base.Timeout, base.Memory, base.Limits = lower.Timeout, lower.Memory, lower.Limits
	call.Policy, err = rights.extend(base)
	return call, err
}

// withScript puts a script from a file, with its imports as they are now, in a recorded call.
func withScript(call sandbox.Call, script sandbox.Script) sandbox.Call {
	script.PrintIsOutput = call.Script.PrintIsOutput && script.Language == sandbox.Python
	call.Script, call.FreshImports = script, true
	return call
}

func (a *app) testWorkflow(ctx context.Context, box *sandbox.Sandbox, c suite.Case, policy policies.Policy) (outcome suite.Outcome, err error) {
	var pins map[string]string
	var given struct {
		Prompt, Tool string
		Vars         map[string]string
	}
	if err := errors.Join(a.readCaseJSON(c.Pins, policy, &pins), a.readCaseJSON(c.Input, policy, &given)); err != nil {
		return outcome, err
	}
	workflow, err := formats.Load(c.Subject, formats.Options{Policy: policy, Prompt: given.Prompt, Tool: given.Tool, Vars: given.Vars})
	a.watch.noteWorkflow(c.Subject, workflow)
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
	runID := testExecutionID
	if workflow.Format == "prodigy" {
		runID = "" // it names branches, which cases must not share
	}
	runner := engine.Engine{Sandbox: box, Steps: steps.Standard()}
	result, err := runner.Run(ctx, workflow, a.watch.follow(engine.Options{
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

// readCaseJSON decodes a file that a case may lack.
func (a *app) readCaseJSON(path string, policy policies.Policy, into any) error {
	if path == "" {
		return nil
	}
	text, err := a.readText(path, policy)
	if err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(text), into); err != nil {
		return placeJSON(path, text, err)
	}
	strict := json.NewDecoder(strings.NewReader(text)) // it tells no places, but sees a misspelt key
	strict.DisallowUnknownFields()
	return placeJSON(path, text, strict.Decode(into))
}
