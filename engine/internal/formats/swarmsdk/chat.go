package swarmsdk

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sluice-run/sluice/engine/internal/llm"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

const (
	// maxRequests stops the agents of a node that delegate without end, each time at a price.
	maxRequests = 200
	// maxFunctionName is what OpenAI's protocol allows.
	maxFunctionName = 64
)

// A chat is the conversations of one node's agents.
type chat struct {
	*node
	conversations map[string][]llm.Message
	requests      int
}

// consult replaces the carried content with the lead's answer to it.
func (n *node) consult(ctx context.Context) error {
	c := chat{node: n, conversations: map[string][]llm.Message{}}
	for name, agent := range n.spec.Agents {
		if agent.KeepContext {
			c.conversations[name] = n.state.Conversations[name]
		}
	}
	answer, err := c.ask(ctx, n.spec.Lead, n.state.Content)
	if err != nil {
		return err
	}
	for name, conversation := range c.conversations {
		if n.spec.Agents[name].KeepContext {
			n.state.Conversations[name] = conversation
		}
	}
	n.state.Content = answer
	return nil
}

// ask gives an agent one turn: a message, its calls on delegates, and its answer.
func (c *chat) ask(ctx context.Context, name, message string) (string, error) {
	limit := c.spec.Agents[name].TurnTimeout
	if limit == 0 {
		return c.turn(ctx, name, message)
	}
	bounded, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	answer, err := c.turn(bounded, name, message)
	if err != nil && bounded.Err() != nil && ctx.Err() == nil {
		err = runtimes.Errorf(sandbox.KindAgent, "the turn of agent '%s' timed out after %v", name, limit).WithHint("raise its turn_timeout")
	}
	return answer, err
}

func (c *chat) turn(ctx context.Context, name, message string) (string, error) {
	conversation := append(slices.Clone(c.conversations[name]), llm.Message{Role: "user", Content: message})
	for {
		reply, err := c.complete(ctx, name, conversation)
		if err != nil {
			return "", err
		}
		if conversation = append(conversation, reply); len(reply.ToolCalls) == 0 {
			c.conversations[name] = conversation
			return reply.Content, nil
		}
		for _, call := range reply.ToolCalls {
			answer, err := c.delegate(ctx, name, call)
			if err != nil {
				return "", err
			}
			conversation = append(conversation, llm.Message{Role: "tool", Content: answer, ToolCallID: call.ID})
		}
	}
}

// delegate answers a call. A mistake in it goes back to the model, which can mend it.
func (c *chat) delegate(ctx context.Context, caller string, call llm.ToolCall) (string, error) {
	delegates := c.spec.Agents[caller].Delegates
	i := slices.IndexFunc(delegates, func(name string) bool { return functionName(name) == call.Name })
	if i < 0 {
		return fmt.Sprintf("Error: there is no function %q.", call.Name), nil
	}
	var arguments struct{ Message string }
	if json.Unmarshal([]byte(call.Arguments), &arguments) == nil && arguments.Message != "" {
		c.job.Phase("delegation", map[string]any{"from": caller, "to": delegates[i]})
		return c.ask(ctx, delegates[i], arguments.Message)
	}
	return `Error: the arguments must be a JSON object with a text as "message".`, nil
}

func (c *chat) complete(ctx context.Context, name string, conversation []llm.Message) (llm.Message, error) {
	if c.requests++; c.requests > maxRequests {
		return llm.Message{}, runtimes.Errorf(sandbox.KindAgent, "the node's agents were still delegating after %d requests", maxRequests)
	}
	agent := c.spec.Agents[name]
	to, err := connect(agent, c.job.Policy)
	if err != nil {
		return llm.Message{}, err
	}
	c.job.NoteEffect(to.rights)
	request := llm.Request{
		Endpoint: to.endpoint, Headers: to.headers, Model: agent.Model, Messages: conversation, Tools: c.tools(agent),
		Parameters: map[string]any{}, Timeout: agent.RequestTimeout, NoStream: agent.NoStream,
	}
	if agent.SystemPrompt != "" {
		request.Messages = append([]llm.Message{{Role: "system", Content: agent.SystemPrompt}}, conversation...)
	}
	for key, value := range agent.Parameters {
		request.Parameters[key] = value
	}
	if name == c.spec.Lead && len(to.secrets) == 0 { // a secret could be split over two pieces
		request.OnText = c.job.Stream
	}
	reply, err := llm.Complete(ctx, request)
	c.tokens.Input += reply.Tokens.Input
	c.tokens.Output += reply.Tokens.Output
	err = to.mask(&reply.Message, err)
	return reply.Message, err
}

func (c *chat) tools(agent agentSpec) []llm.Tool {
	tools := make([]llm.Tool, len(agent.Delegates))
	for i, name := range agent.Delegates {
		tools[i] = llm.Tool{
			Name:        functionName(name),
			Description: strings.TrimSpace(fmt.Sprintf("Send a message to %s and get its answer. %s", name, c.spec.Agents[name].Description)),
			Parameters: map[string]any{
				"type":       "object",
				"properties": map[string]any{"message": map[string]any{"type": "string", "description": "The task or question, with all that it needs"}},
				"required":   []string{"message"},
			},
		}
	}
	return tools
}

// functionName gives WorkWithQaEngineer for qa_engineer.
func functionName(agent string) string {
	name := "WorkWith"
	for word := range strings.FieldsFuncSeq(agent, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}) {
		if len(name) >= maxFunctionName {
			break
		}
		name += strings.ToUpper(word[:1]) + strings.ToLower(word[1:])
	}
	return name[:min(len(name), maxFunctionName)]
}
