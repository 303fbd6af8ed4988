package temporal

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// The names that Temporal knows. A change to the messages below, or to the
// order of a ledger's decisions, needs new ones. The tests replay what these have left.
const (
	runWorkflow   = "sluice.run.v1"
	admitActivity = "sluice.admit.v1"
	taskActivity  = "sluice.task.v1"
	verdictSignal = "sluice.verdict.v1"
)

// A home is the folder of a run in the blob store. A message that has one may travel by reference.
type home struct {
	Folder string `json:"folder,omitempty"`
}

func (h home) folder() string  { return h.Folder }
func (h home) planKey() string { return h.Folder + "/plan" }

// reportKey differs between attempts, since a worker that was given up for lost may still write.
func (h home) reportKey(task string, attempt int32) string {
	return fmt.Sprintf("%s-report-%d", h.taskKey(task), attempt)
}

func (h home) progressKey(task string, piece int) string {
	return fmt.Sprintf("%s-progress-%d", h.taskKey(task), piece)
}

func (h home) taskKey(task string) string { return h.Folder + "/" + digest(task) }

// digest stands for the id of a task, which may be any text.
func digest(task string) string {
	sum := sha256.Sum256([]byte(task))
	return hex.EncodeToString(sum[:12])
}

// A plan is the blob that tells workers what was submitted.
type plan struct {
	Workflow     *engine.Workflow  `json:"workflow"`
	RunID        string            `json:"runId"`
	Dir          string            `json:"dir"`
	Policy       policies.Policy   `json:"policy"`
	WorkerRights bool              `json:"workerRights,omitempty"`
	Parallel     int               `json:"parallel,omitempty"`
	Pins         map[string]string `json:"pins,omitempty"`
	Record       bool              `json:"record,omitempty"`
}

// A report is the blob that a task leaves.
type report struct {
	Result engine.TaskResult `json:"result"`
	// Events are those that follow the task's pieces of progress, of which there are Pieces.
	Events []engine.Event `json:"events,omitempty"`
	Pieces int            `json:"pieces,omitempty"`
}

// A state is the argument of the workflow.
type state struct {
	home
	Outline  engine.Workflow `json:"outline"`
	Parallel int             `json:"parallel,omitempty"`
	MaxTasks int64           `json:"maxTasks"`
	// AskFirst holds each task back until the submitter has sent a verdict on it.
	AskFirst bool `json:"askFirst,omitempty"`

	// The fields below are what a workflow leaves to the one that continues it.

	StartedAt time.Time          `json:"startedAt,omitzero"`
	Endings   []ending           `json:"endings,omitempty"`
	Verdicts  map[string]*ending `json:"verdicts,omitempty"`
}

// An order is the argument of a task's activity.
type order struct {
	home
	Task         string      `json:"task"`
	RunStartedAt time.Time   `json:"runStartedAt"`
	Inputs       []reference `json:"inputs,omitempty"`
	After        []reference `json:"after,omitempty"`
}

// A reference stands for the result of an earlier task.
type reference struct {
	Task string `json:"task"`
	// Report is empty if the task left none.
	Report string `json:"report,omitempty"`
	// Status and Error hold over those of the report, which may have been overruled.
	Status engine.Status  `json:"status"`
	Error  *sandbox.Error `json:"error,omitempty"`
}

// An ending is as much of a task's result as decides what runs next.
type ending struct {
	home
	reference
	Group    *engine.Group             `json:"group,omitempty"`
	Overrule map[string]*sandbox.Error `json:"overrule,omitempty"`
	// Stop says why the run had stopped by then, if it had.
	Stop stop `json:"stop,omitempty"`
}

// A note is what the workflow writes in its history for the submitter. The
// first has no endings, and says whether a worker admitted the run.
type note struct {
	home
	Refusals []*sandbox.Error `json:"refusals,omitempty"`
	Endings  []ending         `json:"endings,omitempty"`
}

// A verdict says how tasks, by id, ended in an earlier run. Nil is for one that must run.
type verdict struct {
	home
	Tasks map[string]*ending `json:"tasks"`
}

// A stop is the reason why a run starts no more tasks.
type stop string

const (
	cancelled stop = "cancelled"
	expired   stop = "expired"
)

// context returns one that has ended for this reason, which is how a ledger is told.
func (s stop) context(timeout time.Duration) context.Context {
	ctx, cancel := context.Background(), func() {}
	switch s {
	case cancelled:
		ctx, cancel = context.WithCancel(ctx)
	case expired:
		ctx, cancel = context.WithDeadlineCause(ctx, time.Time{}, timedOut(timeout))
	}
	cancel()
	return ctx
}

func timedOut(timeout time.Duration) *sandbox.Error {
	return runtimes.Errorf(sandbox.KindTimeout, "Workflow timed out after %v", timeout)
}
