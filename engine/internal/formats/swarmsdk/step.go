package swarmsdk

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/llm"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// nodeStep runs the nodes that [Lower] makes.
type nodeStep struct{}

// A state is what each node hands to the next that runs.
type state struct {
	Prompt  string                `json:"prompt"`
	Content string                `json:"content"`
	Results map[string]nodeResult `json:"results,omitempty"`
	// Conversations holds, without the system prompt, those that agents keep.
	Conversations map[string][]llm.Message `json:"conversations,omitempty"`
}

// A nodeResult is an entry of all_results.
type nodeResult struct {
	Content  string  `json:"content"`
	Agent    string  `json:"agent"`
	Duration float64 `json:"duration"`
	Success  bool    `json:"success"`
}

// A node is one task on its way through its stages.
type node struct {
	job    *engine.Job
	spec   nodeSpec
	state  state
	tokens engine.Tokens
}

func newNode(job *engine.Job) (*node, error) {
	spec, err := engine.SpecOf[nodeSpec](job.Task)
	if err != nil {
		return nil, err
	}
	n := &node{job: job, spec: spec, state: state{
		Prompt: spec.Prompt, Content: spec.Prompt, Results: map[string]nodeResult{}, Conversations: map[string][]llm.Message{},
	}}
	if before := job.State(); before != nil {
		if err := json.Unmarshal(before, &n.state); err != nil {
			return nil, fmt.Errorf("reading what the node before left: %w", err)
		}
	}
	return n, nil
}

// Run takes a node through its input transformer, its lead and its output transformer.
func (nodeStep) Run(ctx context.Context, job *engine.Job) (engine.Outcome, error) {
	n, err := newNode(job)
	if err != nil {
		return engine.Outcome{}, err
	}
	start, author := time.Now(), n.author()
	skip, err := n.transform(ctx, input, n.spec.Input)
	switch {
	case err != nil:
		return n.halt(input, err)
	case skip:
		author = "skipped:" + job.Task.ID
	case n.spec.Lead != "":
		if err := n.consult(ctx); err != nil {
			return engine.Outcome{Tokens: n.tokens}, err
		}
	}
	n.record(author, time.Since(start))
	if _, err := n.transform(ctx, output, n.spec.Output); err != nil {
		return n.halt(output, err)
	}
	if n.spec.Lead == "" {
		n.record(author, time.Since(start))
	}
	return n.outcome()
}

// Pin leaves the pin as the node's result and as the carried content.
func (nodeStep) Pin(job *engine.Job, pin string) (engine.Outcome, error) {
	n, err := newNode(job)
	if err != nil {
		return engine.Outcome{}, err
	}
	n.state.Content = pin
	n.record(n.author(), 0)
	return n.outcome()
}

func (n *node) author() string {
	if n.spec.Lead == "" {
		return "computation:" + n.job.Task.ID
	}
	return n.spec.Lead
}

// record makes the carried content the node's result.
func (n *node) record(author string, took time.Duration) {
	n.state.Results[n.job.Task.ID] = nodeResult{Content: n.state.Content, Agent: author, Duration: took.Seconds(), Success: true}
}

func (n *node) outcome() (engine.Outcome, error) {
	after, err := json.Marshal(n.state)
	return engine.Outcome{Output: n.state.Content, State: after, Tokens: n.tokens}, err
}

func (n *node) halt(on side, err error) (engine.Outcome, error) {
	stage := "Input"
	if on == output {
		stage = "Output"
	}
	message := fmt.Sprintf("%s transformer halted workflow for node '%s': %s", stage, n.job.Task.ID, messageOf(err))
	return engine.Outcome{Tokens: n.tokens, RunError: message}, err
}

// Veto keeps a run from starting in which a node would lack a right, a variable or an endpoint.
func (nodeStep) Veto(task *engine.Task, policy policies.Policy) error {
	spec, err := engine.SpecOf[nodeSpec](task)
	if err != nil {
		return err
	}
	if spec.Unset != "" {
		return notSet(policy, spec.Unset)
	}
	for _, t := range spec.transformers() {
		if t.Command == "" {
			continue
		}
		if err := policy.CheckShell(); err != nil {
			return err
		}
		if _, err := t.commandTimeout(); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(spec.Agents)) {
		if _, err := connect(spec.Agents[name], policy); err != nil {
			return err
		}
	}
	return nil
}

// Scripts returns the node's lambdas.
func (nodeStep) Scripts(task *engine.Task) ([]sandbox.Script, error) {
	spec, err := engine.SpecOf[nodeSpec](task)
	var scripts []sandbox.Script
	for _, t := range spec.transformers() {
		if t.Script != nil {
			scripts = append(scripts, *t.Script)
		}
	}
	return scripts, err
}
