package sandbox

import (
	"encoding/json"
	"fmt"
)

// An Input is the LambdaInput that a lambda is given.
type Input struct {
	// Tasks holds the direct dependencies, in the order in which the task lists them.
	Tasks []TaskResult `json:"tasks"`
	Meta  Meta         `json:"meta"`
	// Extra holds further top-level fields, each a value that encoding/json can write.
	Extra map[string]any `json:"-"`
}

// A TaskResult is what an upstream task left. A nil or empty field is absent for the lambda.
type TaskResult struct {
	TaskID    string  `json:"taskId"`
	TaskTitle string  `json:"taskTitle,omitempty"`
	TaskType  string  `json:"taskType,omitempty"` // "agent" or "transformer"
	Status    string  `json:"status,omitempty"`   // "success" or "failure"
	Duration  float64 `json:"duration"`           // in milliseconds

	WorkerOutput *string   `json:"workerOutput,omitempty"`
	AgentRole    *string   `json:"agentRole,omitempty"`
	QCResult     *QCResult `json:"qcResult,omitempty"`

	TransformerOutput *string `json:"transformerOutput,omitempty"`
	LambdaName        string  `json:"lambdaName,omitempty"`

	// Extra holds further fields, as in Input.
	Extra map[string]any `json:"-"`
}

// A QCResult is a reviewer's verdict on an agent's work.
type QCResult struct {
	Passed        bool     `json:"passed"`
	Score         float64  `json:"score"`
	Feedback      string   `json:"feedback"`
	Issues        []string `json:"issues"`
	RequiredFixes []string `json:"requiredFixes"`
}

// Meta tells a lambda about its own call.
type Meta struct {
	TransformerID   string `json:"transformerId"`
	LambdaName      string `json:"lambdaName"`
	DependencyCount int    `json:"dependencyCount"`
	ExecutionID     string `json:"executionId"`
	// Extra holds further fields, as in Input.
	Extra map[string]any `json:"-"`
}

// Texts returns an input with one successful upstream task for each text, which
// is both its workerOutput and its transformerOutput.
func Texts(texts ...string) Input {
	input := Input{Meta: Meta{DependencyCount: len(texts)}}
	for i, text := range texts {
		id := fmt.Sprintf("task-%d", i+1)
		input.Tasks = append(input.Tasks, TaskResult{
			TaskID: id, TaskTitle: id, TaskType: "agent", Status: "success",
			WorkerOutput: &text, TransformerOutput: &text,
		})
	}
	return input
}

// MarshalJSON writes the input as a lambda sees it.
func (in Input) MarshalJSON() ([]byte, error) {
	return in.encode(appendString)
}

// UnmarshalJSON reads a LambdaInput, and keeps the fields that it does not know in Extra.
func (in *Input) UnmarshalJSON(data []byte) error {
	type plain Input
	*in = Input{}
	if err := json.Unmarshal(data, (*plain)(in)); err != nil {
		return err
	}
	var fields map[string]json.RawMessage
	var nested struct {
		Tasks []map[string]json.RawMessage
		Meta  map[string]json.RawMessage
	}
	for _, into := range []any{&fields, &nested} {
		if err := json.Unmarshal(data, into); err != nil {
			return err
		}
	}
	in.Extra = without(fields, "tasks", "meta")
	in.Meta.Extra = without(nested.Meta, "transformerId", "lambdaName", "dependencyCount", "executionId")
	for i, task := range nested.Tasks {
		in.Tasks[i].Extra = without(task, "taskId", "taskTitle", "taskType", "status", "duration",
			"workerOutput", "agentRole", "qcResult", "transformerOutput", "lambdaName")
	}
	return nil
}

func without(fields map[string]json.RawMessage, known ...string) map[string]any {
	for _, name := range known {
		delete(fields, name)
	}
	if len(fields) == 0 {
		return nil
	}
	extra := make(map[string]any, len(fields))
	for name, value := range fields {
		extra[name] = value
	}
	return extra
}
