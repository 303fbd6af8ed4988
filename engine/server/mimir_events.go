package server

import (
	"maps"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/store"
)

// This file tells a board in Mimir's words. All but state need the board's lock.

// chatterBytes bounds the start of a text that an event carries.
const chatterBytes = 1000

type execution struct {
	ExecutionID   string            `json:"executionId"`
	Status        string            `json:"status"`
	TaskStatuses  map[string]string `json:"taskStatuses"`
	CurrentTaskID *string           `json:"currentTaskId"`
	StartTime     int64             `json:"startTime"`
	EndTime       *int64            `json:"endTime"`
	Cancelled     bool              `json:"cancelled"`
}

func (b *board) state() execution {
	b.mu.Lock()
	defer b.mu.Unlock()
	state := execution{ExecutionID: b.id, Status: b.executionStatus(), TaskStatuses: map[string]string{}, StartTime: b.start.UnixMilli()}
	state.Cancelled = state.Status == "cancelled"
	for _, c := range b.cards {
		state.TaskStatuses[c.ID] = c.executionStatus()
	}
	if b.current != "" {
		state.CurrentTaskID = new(b.current)
	}
	if b.status != store.Running {
		state.EndTime = new(b.end.UnixMilli())
	}
	return state
}

func (b *board) executionStatus() string {
	switch {
	case b.status == engine.Cancelled, b.status == store.Running && b.cancelled:
		return "cancelled"
	case b.status == store.Running:
		return "running"
	case b.status == engine.Success:
		return "completed"
	}
	return "failed"
}

func (c *card) executionStatus() string {
	switch {
	case c.progress == 0 || c.Status == engine.Skipped:
		return "pending"
	case c.Status == store.Running:
		return "executing"
	case c.Status == engine.Success:
		return "completed"
	}
	return "failed"
}

func (b *board) tellStart() {
	b.story.add("execution-start", object{"executionId": b.id, "totalTasks": len(b.cards), "startTime": b.start.UnixMilli()})
}

func (b *board) aboutTask(c *card) object {
	about := object{"taskId": c.ID, "taskTitle": c.Title, "taskType": "transformer", "progress": c.progress, "total": len(b.cards)}
	if c.Agent {
		about["taskType"] = "agent"
	}
	if c.parallelGroup != nil {
		about["parallelGroup"] = c.parallelGroup
	}
	return about
}

func (b *board) tellPhase(taskID, name string, details object) {
	switch name {
	case "worker-start", "worker-complete", "qc-start", "qc-complete":
		if c := b.byID[taskID]; c != nil {
			data := object{"taskId": c.ID, "taskTitle": c.Title}
			maps.Copy(data, details)
			b.story.add(name, data)
		}
	}
}

func (b *board) tellTaskEnd(c *card, output string) {
	if c.executionStatus() == "pending" {
		return
	}
	name, end := "task-complete", b.aboutTask(c)
	end["status"], end["duration"] = engine.Success, int64(c.DurationMs)
	if c.Status != engine.Success {
		name, end["status"], end["error"] = "task-fail", engine.Failure, "The execution was cancelled"
		if c.Error != nil {
			end["error"] = c.Error.Message
		}
	}
	b.story.add(name, end)
	chatter := object{"taskId": c.ID, "taskTitle": c.Title, "output": startOf(output)}
	if c.Agent {
		chatter["preamble"], chatter["tokens"], chatter["toolCalls"] = startOf(c.preamble), c.Tokens, 0
	}
	b.story.add("agent-chatter", chatter)
}

// startOf copies, so that an event does not keep a whole output in memory.
func startOf(text string) string {
	return strings.Clone(strings.ToValidUTF8(text[:min(len(text), chatterBytes)], ""))
}

func (b *board) tellCancel() {
	b.story.add("execution-cancelled", object{"executionId": b.id, "cancelledAt": time.Now().UnixMilli(), "message": "The execution was cancelled"})
}

func (b *board) tellEnd() {
	results, successful := []object{}, 0
	for _, c := range b.cards {
		status := engine.Failure
		switch c.executionStatus() {
		case "pending":
			continue
		case "completed":
			status = engine.Success
			successful++
		}
		results = append(results, object{"taskId": c.ID, "status": status, "duration": int64(c.DurationMs)})
	}
	name := "execution-complete"
	if b.status == engine.Cancelled {
		name = "execution-cancelled"
	}
	b.story.add(name, object{
		"executionId": b.id, "status": b.executionStatus(), "cancelled": b.status == engine.Cancelled,
		"successful": successful, "failed": len(results) - successful, "completed": len(results), "total": len(b.cards),
		"totalDuration": b.end.Sub(b.start).Milliseconds(), "deliverables": b.deliverables(), "results": results,
	})
}
