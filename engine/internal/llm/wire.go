package llm

import (
	"cmp"
	"encoding/json"
	"maps"
	"strings"
)

// body returns the request as the protocol spells it.
func (c *call) body() map[string]any {
	body := map[string]any{}
	maps.Copy(body, c.Parameters)
	messages := make([]wireMessage, len(c.Messages))
	for i, message := range c.Messages {
		messages[i] = wireMessage{Role: message.Role, Content: content(message.Content), ToolCallID: message.ToolCallID}
		for _, call := range message.ToolCalls {
			messages[i].ToolCalls = append(messages[i].ToolCalls,
				wireCall{ID: call.ID, Type: "function", Function: wireFunction{call.Name, arguments(call.Arguments)}})
		}
	}
	body["model"], body["messages"], body["stream"] = c.Model, messages, !c.NoStream
	delete(body, "stream_options")
	if !c.NoStream && !c.noUsage {
		body["stream_options"] = map[string]any{"include_usage": true}
	}
	if len(c.Tools) > 0 {
		tools := make([]map[string]any, len(c.Tools))
		for i, tool := range c.Tools {
			tools[i] = map[string]any{"type": "function", "function": tool}
		}
		body["tools"] = tools
	}
	return body
}

// A completion is a whole reply, or one chunk of a streamed one.
type completion struct {
	Choices []struct {
		Index        int          `json:"index"`
		Message      *wireMessage `json:"message"`
		Delta        *wireMessage `json:"delta"`
		FinishReason string       `json:"finish_reason"`
	} `json:"choices"`
	Usage *struct {
		Input  int64 `json:"prompt_tokens"`
		Output int64 `json:"completion_tokens"`
	} `json:"usage"`
	Error any `json:"error"`
}

type wireMessage struct {
	Role       string     `json:"role"`
	Content    content    `json:"content"`
	Refusal    string     `json:"refusal,omitempty"`
	ToolCalls  []wireCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
}

type wireCall struct {
	Index    int          `json:"index,omitempty"`
	ID       string       `json:"id"`
	Type     string       `json:"type"`
	Function wireFunction `json:"function"`
}

type wireFunction struct {
	Name      string    `json:"name"`
	Arguments arguments `json:"arguments"`
}

// content is a string, which some servers send as a list of parts.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return json.Unmarshal(data, (*string)(c))
	}
	var parts []struct{ Type, Text string }
	err := json.Unmarshal(data, &parts)
	var text strings.Builder
	for _, part := range parts {
		if part.Type == "text" {
			text.WriteString(part.Text)
		}
	}
	*c = content(text.String())
	return err
}

// arguments is JSON in a string, which some servers send as the object itself.
type arguments string

func (a *arguments) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*string)(a))
	}
	*a = arguments(data)
	return nil
}

// errorMessage finds the words in the body of a refusal.
func errorMessage(body []byte) string {
	var fields struct{ Error, Message, Detail any }
	if json.Unmarshal(body, &fields) != nil {
		return string(body)
	}
	if object, ok := fields.Error.(map[string]any); ok {
		fields.Error = object["message"]
	}
	var message string
	for _, field := range []any{fields.Error, fields.Message, fields.Detail} {
		text, _ := field.(string)
		message = cmp.Or(message, text)
	}
	return cmp.Or(message, string(body))
}
