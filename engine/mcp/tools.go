package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
)

// ServeTools serves the tools of a file. It does not check their rights up front:
// a tool that needs one that the policy lacks fails when it is called.
func (s *Server) ServeTools(ctx context.Context, set *formats.Toolset, in io.Reader, out io.Writer) error {
	tools := make([]tool, len(set.Tools))
	for i, each := range set.Tools {
		tools[i] = tool{
			sdk.Tool{Name: each.Name, Description: each.Description, InputSchema: each.InputSchema},
			func(ctx context.Context, arguments json.RawMessage, progress func(string)) *sdk.CallToolResult {
				output, err := s.runTool(ctx, each, arguments, progress)
				if err != nil {
					return s.failure(err)
				}
				return success(output)
			},
		}
	}
	return s.serve(ctx, sdk.Implementation{Name: set.Name, Version: cmp.Or(set.Version, s.Version)}, tools, in, out)
}

func (s *Server) runTool(ctx context.Context, tool formats.Tool, arguments json.RawMessage, progress func(string)) (string, error) {
	workflow, pins, err := tool.Workflow(arguments)
	if err != nil {
		return "", err
	}
	result, err := s.Engine.Run(ctx, workflow, engine.Options{Policy: s.Policy, Pins: pins, OnEvent: s.listener(progress)})
	if err != nil {
		return "", err
	}
	return result.Output, nil
}

// listener follows one run. What tasks stream becomes progress a line at a time,
// since an agent's reply comes in pieces of words.
func (s *Server) listener(progress func(string)) func(engine.Event) {
	unfinished := map[string][]string{}
	endLine := func(task string) {
		if pieces, ok := unfinished[task]; ok {
			progress(strings.TrimRight(strings.Join(pieces, ""), "\r\n"))
			delete(unfinished, task)
		}
	}
	return func(event engine.Event) {
		switch event.Type {
		case engine.TaskWrote:
			for piece := range strings.Lines(event.Text) {
				unfinished[event.Task.ID] = append(unfinished[event.Task.ID], piece)
				if strings.HasSuffix(piece, "\n") {
					endLine(event.Task.ID)
				}
			}
		case engine.TaskPhase, engine.TaskRetried, engine.TaskFinished:
			endLine(event.Task.ID)
		case engine.TaskLogged:
			if s.OnLog != nil {
				s.OnLog(event.Log)
			}
		case engine.TaskWarned:
			s.warn(event.Text)
		default: // the answer tells how the run ended
		}
	}
}
