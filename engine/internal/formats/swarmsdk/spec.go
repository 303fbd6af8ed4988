package swarmsdk

import (
	"encoding/json"
	"time"

	"github.com/sluice-run/sluice/sandbox"
)

// A nodeSpec is all that one node does, and nothing of what others do: a change
// to a later node leaves it as it was.
type nodeSpec struct {
	// Prompt is set for the first node. The others find it in the state.
	Prompt string       `json:"prompt,omitempty"`
	Input  *transformer `json:"input,omitempty"`
	Output *transformer `json:"output,omitempty"`
	// Lead is empty for a node without agents.
	Lead string `json:"lead,omitempty"`
	// Agents holds the lead and those that it can reach.
	Agents map[string]agentSpec `json:"agents,omitempty"`

	// Unset names a variable that the file lacks, in a task that is no node.
	Unset string `json:"unset,omitempty"`
}

// A transformer has a command or a script.
type transformer struct {
	Command string `json:"command,omitempty"`
	// Values holds the variables that Command refers to, as they were when the file was read.
	Values  map[string]string `json:"values,omitempty"`
	Script  *sandbox.Script   `json:"script,omitempty"`
	Timeout time.Duration     `json:"timeout,omitempty"`
}

func (s nodeSpec) transformers() []*transformer {
	var present []*transformer
	for _, t := range []*transformer{s.Input, s.Output} {
		if t != nil {
			present = append(present, t)
		}
	}
	return present
}

// An agentSpec is an agent as one node uses it.
type agentSpec struct {
	Description  string                     `json:"description,omitempty"`
	SystemPrompt string                     `json:"systemPrompt,omitempty"`
	Model        string                     `json:"model"`
	Parameters   map[string]json.RawMessage `json:"parameters,omitempty"`
	// Headers are as written, with their ${NAME}s.
	Headers        map[string]string `json:"headers,omitempty"`
	BaseURL        string            `json:"baseUrl,omitempty"`
	RequestTimeout time.Duration     `json:"requestTimeout,omitempty"`
	TurnTimeout    time.Duration     `json:"turnTimeout,omitempty"`
	NoStream       bool              `json:"noStream,omitempty"`

	Delegates   []string `json:"delegates,omitempty"`
	KeepContext bool     `json:"keepContext,omitempty"`
}

// weight returns about how many values and bytes a copy of the agent takes.
func (a *agentSpec) weight() (values, bytes int) {
	bytes = len(a.Description) + len(a.SystemPrompt) + len(a.Model) + len(a.BaseURL)
	for name, value := range a.Parameters {
		bytes += len(name) + len(value)
	}
	for name, value := range a.Headers {
		bytes += len(name) + len(value)
	}
	return 2 * (4 + len(a.Parameters) + len(a.Headers)), bytes
}
