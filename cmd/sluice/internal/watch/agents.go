package watch

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"slices"
	"sync"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/sandbox"
)

// keptAgents holds, by task id, what agents answered in earlier rounds.
type keptAgents struct {
	mu    sync.Mutex
	turns map[string]*agentTurn
}

type agentTurn struct {
	key [sha256.Size]byte
	// records are those of the task's own lambdas, as a SwarmSDK node has.
	records []*sandbox.Record
	result  *engine.TaskResult // nil until it has succeeded
}

// FollowRun is Follow, for a run that asks no agent the same thing twice.
func (s *Session) FollowRun(ctx context.Context, options engine.Options) engine.Options {
	if s == nil {
		return options
	}
	options = s.Follow(options)
	next, otherwise := options.OnEvent, options.Reuse
	options.OnEvent = func(event engine.Event) {
		s.agents.keep(event)
		next(event)
	}
	options.Reuse = func(job *engine.Job) (engine.TaskResult, bool) {
		if result, kept := s.recall(ctx, job); kept || otherwise == nil {
			return result, kept
		}
		return otherwise(job)
	}
	return options
}

// recall returns an agent's earlier answer, or else prepares to keep the next.
func (s *Session) recall(ctx context.Context, job *engine.Job) (engine.TaskResult, bool) {
	if !job.Task.Agent {
		return engine.TaskResult{}, false
	}
	key, err := agentKey(job)
	if err != nil {
		return engine.TaskResult{}, false
	}
	s.agents.mu.Lock()
	defer s.agents.mu.Unlock()
	turn := s.agents.turns[job.Task.ID]
	stale := func(record *sandbox.Record) bool { return !record.Cacheable() || len(s.box.Changed(ctx, record)) > 0 }
	if turn == nil || turn.result == nil || turn.key != key || slices.ContainsFunc(turn.records, stale) {
		s.agents.turns[job.Task.ID] = &agentTurn{key: key}
		return engine.TaskResult{}, false
	}
	for _, record := range turn.records {
		s.noteCall(record)
	}
	result := *turn.result
	result.Tokens = engine.Tokens{} // none are spent in this round
	return result, true
}

func (k *keptAgents) keep(event engine.Event) {
	if event.Task == nil || !event.Task.Agent {
		return
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	switch turn := k.turns[event.Task.ID]; {
	case turn == nil || turn.result != nil:
	case event.Type == engine.LambdaFinished:
		turn.records = append(turn.records, event.Lambda.Record)
	case event.Type == engine.TaskFinished && event.Result.Status == engine.Success && !event.Result.Pinned:
		turn.result = new(*event.Result)
	}
}

// agentKey hashes a task's definition and input, less its place in the file and how long others took.
func agentKey(job *engine.Job) ([sha256.Size]byte, error) {
	task := *job.Task
	task.Place = engine.Place{}
	inputs := engine.Upstream(job.Inputs)
	for i := range inputs {
		inputs[i].Duration = 0
	}
	var state any
	if raw := job.State(); raw != nil {
		if err := json.Unmarshal(raw, &state); err != nil {
			return [sha256.Size]byte{}, err
		}
		dropDurations(state)
	}
	data, err := json.Marshal([]any{task, inputs, state})
	return sha256.Sum256(data), err
}

func dropDurations(value any) {
	fields, _ := value.(map[string]any)
	if _, timed := fields["duration"].(float64); timed {
		delete(fields, "duration")
	}
	for _, field := range fields {
		dropDurations(field)
	}
}
