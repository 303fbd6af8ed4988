package temporal

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	historypb "go.temporal.io/api/history/v1"
	"go.temporal.io/api/temporalproto"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps/lambda"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

var recordTo = flag.String("record", "", "record histories and blobs in this new `folder`, for a new version of the messages")

// variedStep does, by the id of its task, each thing that leaves a mark of its own in a history.
func variedStep(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
	job.Log(sandbox.Log{Level: "log", Text: "started"})
	switch job.Task.ID {
	case "items":
		member := engine.Task{ID: "fails", Step: "step", OnFailure: engine.Continue, Retries: 1}
		return engine.Outcome{State: json.RawMessage(`{"n":1}`), Group: &engine.Group{Tasks: []engine.Task{task("one"), task("two"), member}, Parallel: 2, MaxFailures: 3}}, nil
	case "fails":
		return engine.Outcome{}, errors.New("no")
	case "judge": // too long to stay inline
		return engine.Outcome{Overrule: map[string]*sandbox.Error{"two": {Kind: sandbox.KindCommand, Message: strings.Repeat("conflict ", 500)}}}, nil
	case "skips":
		return engine.Outcome{Skipped: true}, nil
	case "waits":
		job.Phase("waiting", map[string]any{"for": "the end"})
		return hang(ctx, job)
	}
	return engine.Outcome{Output: job.Task.ID, Tokens: engine.Tokens{Input: 7, Output: 3}}, nil
}

func variedWorkflow() *engine.Workflow {
	script := &sandbox.Script{Language: sandbox.JavaScript, Source: "return tasks.length", Dir: "/project"}
	return &engine.Workflow{File: "flow.json", Timeout: time.Hour, Tasks: []engine.Task{
		task("pinned"), task("kept"), task("skips"), task("items", "pinned", "kept"), task("judge", "items"),
		{ID: "blocked", Step: "step", After: []string{"items", "judge"}},
		{ID: "last", Step: lambda.Kind, Spec: lambda.Spec{Script: script}, DependsOn: []string{"kept"}, After: []string{"blocked", "skips"}, Always: true},
	}}
}

type recorder struct {
	*testing.T
	cluster *Cluster
}

// TestRecord makes what the replay tests read.
func TestRecord(t *testing.T) {
	if *recordTo == "" {
		t.Skip("it records only under -record")
	}
	config := configFor(t, startServer(t))
	config.TaskQueue, config.Client.Identity = "sluice", "recorder"
	r, box := recorder{t, connect(t, config)}, sandbox.New(sandbox.Options{})
	defer box.Close()
	runner := &engine.Engine{Sandbox: box, Steps: map[string]engine.Step{"step": engine.StepFunc(variedStep), lambda.Kind: lambda.Step{}}}
	*recordTo = must(filepath.Abs(*recordTo))
	t.Chdir("/") // where the worker's own folder names no machine
	work(t, &Worker{Cluster: r.cluster, Engine: runner})

	whole := r.run("whole", variedWorkflow(), engine.Options{
		Dir: "/project", Policy: policies.Policy{}.AllowEnv("LANG"), Parallel: 2, Record: true, Pins: map[string]string{"pinned": "given"},
		Reuse: func(job *engine.Job) (engine.TaskResult, bool) {
			return engine.TaskResult{Status: engine.Success}, job.Task.ID == "kept"
		},
	})
	r.run("cancelled", workflowOf(task("waits"), task("never", "waits")), engine.Options{})
	r.run("refused", workflowOf(engine.Task{ID: "a", Step: "unknown"}), engine.Options{})
	r.continued(whole)
}

// run saves a run's blobs before they are removed, and then its history.
func (r recorder) run(name string, workflow *engine.Workflow, options engine.Options) *historypb.History {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	options.OnEvent = func(event engine.Event) {
		switch event.Type {
		case engine.TaskWrote:
			cancel()
		case engine.RunFinished:
			r.check(os.CopyFS(filepath.Join(*recordTo, "blobs"), os.DirFS(r.cluster.blobs.dir)))
		}
	}
	options.RunID = name
	_, err := (&Scheduler{Cluster: r.cluster}).Run(ctx, workflow, options)
	r.Logf("%s: %.100v", name, err)
	for {
		for _, execution := range must(r.cluster.client.ListWorkflow(r.Context(), &workflowservice.ListWorkflowExecutionsRequest{})).GetExecutions() {
			if string(execution.GetMemo().GetFields()["run"].GetData()) == `"`+name+`"` {
				return r.save(name, execution.GetExecution().GetWorkflowId())
			}
		}
		time.Sleep(100 * time.Millisecond) // the list lags
	}
}

// continued starts the workflow as one with a long history would, halfway through a recorded run.
func (r recorder) continued(whole *historypb.History) {
	r.check(os.CopyFS(r.cluster.blobs.dir, os.DirFS(filepath.Join(*recordTo, "blobs"))))
	var s state
	r.check(r.cluster.converter.FromPayloads(whole.Events[0].GetWorkflowExecutionStartedEventAttributes().GetInput(), &s))
	for _, event := range whole.Events {
		if n := r.cluster.read(event).note; n != nil && len(s.Endings) < 5 {
			s.Endings = append(s.Endings, n.Endings...)
		}
	}
	s.StartedAt, s.AskFirst, s.Verdicts = time.Now(), false, map[string]*ending{"last": nil}
	must(r.cluster.client.ExecuteWorkflow(r.Context(), client.StartWorkflowOptions{ID: "continued", TaskQueue: r.cluster.queue}, runWorkflow, s))
	r.save("continued", "continued")
}

func (r recorder) save(name, id string) *historypb.History {
	history := new(historypb.History)
	for events := r.cluster.client.GetWorkflowHistory(r.Context(), id, "", true, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); events.HasNext(); {
		history.Events = append(history.Events, must(events.Next()))
	}
	data := bytes.ReplaceAll(must(temporalproto.CustomJSONMarshalOptions{}.Marshal(history)), []byte(`"`+must(os.Hostname())+":"), []byte(`"host:`))
	r.check(os.WriteFile(filepath.Join(*recordTo, name+".json"), data, 0o666))
	return history
}

func (r recorder) check(err error) {
	if r.Helper(); err != nil {
		r.Fatal(err)
	}
}
