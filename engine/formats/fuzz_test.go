package formats_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// expectProblem fails unless an error is one that the command can print with its place.
func expectProblem(t *testing.T, err error) {
	if problem, ok := errors.AsType[*sandbox.Error](err); err != nil && (!ok || problem.Message == "") {
		t.Fatalf("%v is no problem of a file", err)
	}
}

// FuzzWorkflows runs nothing, and reads only the samples' folder. What it accepts must be fit to store and to ask about.
func FuzzWorkflows(f *testing.F) {
	for _, text := range samples(f) {
		f.Add([]byte(text), true)
		f.Add([]byte(text), false)
	}
	f.Add([]byte("- &a {shell: a, env: {A: b}}\n- {<<: *a, when: !x }\n- /review"), true)
	f.Fuzz(func(t *testing.T, data []byte, check bool) {
		options := checking()
		options.Check, options.Policy = check, policies.Policy{}.AllowRead(samplesDir)
		workflow, err := formats.Parse(data, options)
		if expectProblem(t, err); err != nil {
			return
		}
		var stored engine.Workflow
		text, err := json.Marshal(workflow)
		if err := errors.Join(err, json.Unmarshal(text, &stored), stored.Validate()); err != nil {
			t.Fatal(err)
		}
		for i := range stored.Tasks {
			task := &stored.Tasks[i]
			if lister, ok := options.Steps[task.Step].(engine.ScriptLister); ok {
				if _, err := lister.Scripts(task); err != nil {
					t.Fatal(err)
				}
			}
			if vetoer, ok := options.Steps[task.Step].(engine.Vetoer); ok {
				_ = vetoer.Veto(task, options.Policy) // either verdict may be right
			}
		}
	})
}

func FuzzPolicyFiles(f *testing.F) {
	f.Add([]byte("base: strict\nread: [a, ~/b]\nwrite: ..\nnet: &h [public, '*.a.test:80']\nsecrets: {KEY: *h}\nenv: KEY\nmodules: []\nshell: true"))
	f.Add([]byte(`{"timeout": 1e3, "memory": "1.5 GB", "net": true, "limits": {"tasks": 7, "logs": "1g"}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		settings, err := formats.ParsePolicy(data, formats.Options{})
		if expectProblem(t, err); err != nil {
			return
		}
		var none policies.Policy
		got := settings.Narrow(none)
		if got.MaxTime() > none.MaxTime() || got.MaxMemory() > none.MaxMemory() {
			t.Fatalf("it raised a bound: %+v", got)
		}
		for _, limit := range policies.AllLimits() {
			if got.Max(limit) > none.Max(limit) {
				t.Fatalf("it raised %s: %+v", limit, got)
			}
		}
		if got.Timeout, got.Memory, got.Limits = 0, 0, nil; !reflect.DeepEqual(got, none) {
			t.Fatalf("narrowing no rights gave %+v", got)
		}
	})
}

func FuzzInputs(f *testing.F) {
	f.Add([]byte(`{"own": 1, "tasks": [{"taskId": "a", "duration": 1.5, "qcResult": {"passed": true, "issues": ["x"]}}], "Meta": {"dependencyCount": 1}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var got, want sandbox.Input
		_, err := formats.ParseJSON(data, &got, formats.Options{})
		if expectProblem(t, err); err == nil && json.Unmarshal(data, &want) == nil && !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	})
}
