// Package llm asks a language model for a chat completion, at any endpoint that
// speaks OpenAI's protocol.
//
// Of openai-go it uses the decoder of streams alone. The root package would add
// its whole API to the binary, and its set-up to the start of every worker.
package llm

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

// DefaultTimeout bounds each try of a request that names no time of its own.
const DefaultTimeout = 10 * time.Minute

// A Message is one turn of a conversation. Its Role is "system", "user",
// "assistant" or "tool".
type Message struct {
	Role      string     `json:"role"`
	Content   string     `json:"content"`
	ToolCalls []ToolCall `json:"toolCalls,omitempty"`
	// ToolCallID names the call that a "tool" message answers.
	ToolCallID string `json:"toolCallId,omitempty"`
}

// A ToolCall is a model's wish to have a [Tool] run. Arguments is the JSON that
// the model wrote, which need not be valid.
type ToolCall struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// A Tool is a function offered to the model. Parameters is a JSON Schema.
type Tool struct {
	Name        string         `json:"name"`
	Description string         `json:"description,omitempty"`
	Parameters  map[string]any `json:"parameters,omitempty"`
}

// A Request asks for the next message of a conversation.
type Request struct {
	Endpoint Endpoint
	Model    string
	Messages []Message
	Tools    []Tool
	// Parameters holds more fields for the body, such as "temperature". It
	// cannot replace those that the other fields set.
	Parameters map[string]any
	// Headers wins over the usual ones, the endpoint's key among them.
	Headers map[string]string
	// Timeout bounds each try. Zero is [DefaultTimeout].
	Timeout  time.Duration
	NoStream bool
	// OnText gets the reply's text as it comes, and never the same piece twice.
	OnText func(string)
	// Transport is http.DefaultTransport unless given.
	Transport http.RoundTripper
}

// A Reply is the model's answer. Tokens is zero if the server does not count.
type Reply struct {
	Message Message
	Tokens  engine.Tokens
}

// Complete sends the request, and again after a 408, a 429, a 5xx or a failed connection.
//
// The error is that of ctx, a *policies.Refusal from the transport, or else a
// *runtimes.Error of the kind "agent" that holds no key. Even then the reply
// has the tokens that were spent.
func Complete(ctx context.Context, request Request) (Reply, error) {
	request.Timeout = cmp.Or(max(request.Timeout, 0), DefaultTimeout)
	c := &call{Request: request, secrets: secretsOf(&request)}
	reply, err := c.persist(ctx)
	if err == nil {
		return reply, nil
	}
	reply.Message = Message{}
	if ctx.Err() != nil {
		return reply, ctx.Err()
	}
	if refusal, ok := errors.AsType[*policies.Refusal](err); ok {
		return reply, refusal
	}
	failure := runtimes.Errorf(runtimes.KindAgent, "model %q at %s: %s", c.Model, c.Endpoint, c.secrets.mask(err.Error()))
	if refused, ok := errors.AsType[*statusError](err); ok && refused.hint() != "" {
		return reply, failure.WithHint("%s", refused.hint())
	}
	return reply, failure
}

// A call is a request on its way through its tries.
type call struct {
	Request
	secrets secrets
	// noUsage leaves out stream_options, for a server that has refused it.
	noUsage bool
}

// quote makes a server's words fit for an error: without keys, short, and on one line.
func (c *call) quote(text string) string {
	const most = 500
	text = strings.Join(strings.FieldsFunc(c.secrets.mask(text), func(r rune) bool { return r <= ' ' || r >= 0x7f && r <= 0x9f }), " ")
	if len(text) > most {
		text = text[:most] + "…"
	}
	return strings.ToValidUTF8(text, "")
}
