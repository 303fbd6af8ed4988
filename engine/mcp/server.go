// Package mcp serves lambdas and workflows to a model over the Model Context Protocol.
//
// [Server.ServeLambdas] lets the model run scripts of its own, and
// [Server.ServeTools] lets it call the tools of a file. Both speak JSON lines on
// a pair of streams, and run calls concurrently. When the input ends, they answer
// the requests that they have read and return nil. When their context ends, they
// cancel the calls that are running and return its error.
package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// A Server holds what all calls share. Its functions may be nil, and are called
// from several goroutines.
type Server struct {
	// Engine runs the tools of a file, and its Sandbox the model's own scripts.
	Engine *engine.Engine
	// Policy holds the rights of every call. The zero policy grants nothing.
	Policy policies.Policy
	// Version is what the client is told, where no file gives one.
	Version string

	// FormatError words a failure for the model, in place of its Error method.
	FormatError func(error) string
	// OnLog gets the logs of a file's tools, which are no part of their answers.
	OnLog func(sandbox.Log)
	// OnWarning gets what the user should know, such as that a wall is missing.
	OnWarning func(string)
}

// A tool is what the client is told, and what answers its calls.
type tool struct {
	sdk.Tool
	call func(ctx context.Context, arguments json.RawMessage, progress func(line string)) *sdk.CallToolResult
}

func (s *Server) serve(ctx context.Context, self sdk.Implementation, tools []tool, in io.Reader, out io.Writer) error {
	// By default the SDK offers logging and news of changed tools, and there is neither.
	capabilities := &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}}
	server := sdk.NewServer(&self, &sdk.ServerOptions{Capabilities: capabilities})
	for i := range tools {
		server.AddTool(&tools[i].Tool, tools[i].handler(ctx))
	}
	if err := server.Run(ctx, &transport{in: in, out: out, maxLine: maxLine(s.Policy)}); err != nil {
		return fmt.Errorf("serving MCP: %w", err)
	}
	return nil
}

// handler ends its calls with serving too: the SDK would only wait for them.
func (t *tool) handler(serving context.Context) sdk.ToolHandler {
	return func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(serving, cancel)()

		arguments := request.Params.Arguments
		if len(arguments) == 0 || string(arguments) == "null" {
			arguments = json.RawMessage("{}")
		}
		return t.call(ctx, arguments, progressOf(ctx, request)), nil
	}
}

func success(output string) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: output}}}
}

// failure is a result and no error of the protocol, so that the model gets to read it.
func (s *Server) failure(err error) *sdk.CallToolResult {
	text := err.Error()
	if s.FormatError != nil {
		text = s.FormatError(err)
	}
	return &sdk.CallToolResult{IsError: true, Content: []sdk.Content{&sdk.TextContent{Text: text}}}
}

func (s *Server) warn(text string) {
	if s.OnWarning != nil {
		s.OnWarning(text)
	}
}

// progressOf returns a function, for one goroutine at a time, that passes a line
// to the client if it asked for progress.
func progressOf(ctx context.Context, request *sdk.CallToolRequest) func(line string) {
	token, sent := request.Params.GetProgressToken(), 0.0
	return func(line string) {
		if token == nil {
			return
		}
		sent++
		// This fails when the call is cancelled or the client gone, and either ends the call.
		_ = request.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: sent, Message: line})
	}
}
