package temporal

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	commonpb "go.temporal.io/api/common/v1"
	historypb "go.temporal.io/api/history/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/enginetest"
)

// frozen holds the histories and blobs of runs under the names that end in v1. A
// worker of any later release may be handed one of them in mid-run.
const frozen = "testdata/v1"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestRecordedHistoriesReplay(t *testing.T) {
	dataConverter := must(openBlobs(t.Context(), filepath.Join(frozen, "blobs"))).converter()
	for _, name := range []string{"whole", "continued", "cancelled", "refused"} {
		t.Run(name, func(t *testing.T) {
			history := must(client.HistoryFromJSON(bytes.NewReader(must(os.ReadFile(filepath.Join(frozen, name+".json")))), client.HistoryJSONOptions{}))
			for _, event := range history.GetEvents() {
				if payloads, message := messageOf(event); payloads != nil {
					var data json.RawMessage
					if err := dataConverter.FromPayloads(payloads, &data); err != nil {
						t.Fatal(err)
					}
					enginetest.StillReads(t, event.GetEventType().String(), data, message)
				}
			}
			replayer := must(worker.NewWorkflowReplayerWithOptions(worker.WorkflowReplayerOptions{DataConverter: dataConverter, DisableDeadlockDetection: true}))
			replayer.RegisterWorkflowWithOptions(drive, workflow.RegisterOptions{Name: runWorkflow})
			if err := replayer.ReplayWorkflowHistory(silent(), history); err != nil {
				t.Error(err)
			}
		})
	}
}

// messageOf returns the payloads of ours in an event, if any, and a value of their type.
func messageOf(event *historypb.HistoryEvent) (*commonpb.Payloads, any) {
	switch a := event.GetAttributes().(type) {
	case *historypb.HistoryEvent_WorkflowExecutionStartedEventAttributes:
		return a.WorkflowExecutionStartedEventAttributes.GetInput(), new(state)
	case *historypb.HistoryEvent_ActivityTaskScheduledEventAttributes:
		return a.ActivityTaskScheduledEventAttributes.GetInput(), new(order)
	case *historypb.HistoryEvent_ActivityTaskCompletedEventAttributes:
		return a.ActivityTaskCompletedEventAttributes.GetResult(), &struct {
			ending
			Refusals any `json:"refusals"` // a note's, which its marker holds too
		}{}
	case *historypb.HistoryEvent_WorkflowExecutionSignaledEventAttributes:
		return a.WorkflowExecutionSignaledEventAttributes.GetInput(), new(verdict)
	}
	return event.GetMarkerRecordedEventAttributes().GetDetails()["data"], new(note)
}

func TestRecordedBlobsStillRead(t *testing.T) {
	for pattern, value := range map[string]func() any{
		home{"*"}.planKey():                  func() any { return new(plan) },
		home{"*"}.reportKey("items", 1):      func() any { return new(report) },
		home{"*"}.progressKey("waits", 0):    func() any { return new([]engine.Event) },
		filepath.Join("*", "*-report-[0-9]"): func() any { return new(report) },
	} {
		paths := must(filepath.Glob(filepath.Join(frozen, "blobs", pattern)))
		if len(paths) == 0 {
			t.Errorf("no recorded blob has the key %s", pattern)
		}
		for _, path := range paths {
			enginetest.StillReads(t, strings.TrimPrefix(path, frozen), must(os.ReadFile(path)), value())
		}
	}
}
