package engine

import (
	"time"

	"github.com/sluice-run/sluice/sandbox"
)

// An EventType says what an [Event] tells of, and so which of its fields are set.
type EventType string

// The types of an event. All but the first and the last have a Task.
const (
	RunStarted  EventType = "run-started"  // Workflow
	TaskStarted EventType = "task-started" // not sent for a task that is never reached
	TaskLogged  EventType = "task-logged"  // Log
	TaskWrote   EventType = "task-wrote"   // Text, the next piece of a streamed output
	TaskPhase   EventType = "task-phase"   // Text, the phase's name, and Details
	TaskWarned  EventType = "task-warned"  // Text, for the user; each text comes once in a run
	TaskRetried EventType = "task-retried" // Result, of the try that failed
	// LambdaFinished has a Lambda. It comes for each call that a task makes, if the run keeps records or has a cache.
	LambdaFinished EventType = "lambda-finished"
	// TaskFinished has a Result. It comes for every task, hidden and skipped
	// ones too, and a second time for one that is overruled.
	TaskFinished EventType = "task-finished"
	RunFinished  EventType = "run-finished" // Run
)

// An Event is one thing that happened in a run. A listener may keep what it
// points to, and must not change it.
type Event struct {
	Type  EventType
	RunID string
	Time  time.Time

	Workflow *Workflow
	Task     *Task
	Result   *TaskResult
	Lambda   *LambdaResult
	Run      *Result
	Log      sandbox.Log
	Text     string
	Details  map[string]any
}
