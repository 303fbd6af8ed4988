package pforge

import (
	"cmp"
	"context"
	"slices"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/document"
	"github.com/sluice-run/sluice/engine/steps/command"
)

type cliTool struct {
	Command string    `json:"command"`
	Args    []string  `json:"args,omitempty"`
	Dir     string    `json:"cwd,omitempty"`
	Env     []setting `json:"env,omitempty"`
	Stream  bool      `json:"stream,omitempty"`
}

func (r *reader) cli(f document.Fields, t *tool) {
	f.Require("command")
	t.CLI = &cliTool{Command: f.Text("command"), Args: f.Texts("args"), Dir: f.Text("cwd"), Env: r.settings(f, "env", false), Stream: f.Bool("stream")}
	if namesIn(t.CLI.Command) != nil {
		r.doc.Warnf(f.Get("command"), "tool %q: a template in command has no effect, since a call cannot choose the program", t.Name)
	}
	t.Templated = namesIn(slices.Concat(t.CLI.Args, []string{t.CLI.Dir}, templatesOf(t.CLI.Env))...)
	t.Timeout, t.Reach.Shell = cmp.Or(t.Timeout, defaultTimeout), true
}

func (c call) command(ctx context.Context, job *engine.Job) (string, error) {
	s := c.scope(job)
	spec := command.Spec{Timeout: c.Tool.Timeout, Stream: c.Tool.CLI.Stream}
	var err error
	if spec.Args, err = c.commandLine(s); err != nil {
		return "", err
	}
	if spec.Env, err = c.environment(s); err != nil {
		return "", err
	}
	if spec.Dir, err = s.text(c.Tool.CLI.Dir); err != nil {
		return "", err
	}
	result, err := command.Run(ctx, job, spec)
	if err != nil {
		return "", err
	}
	output, err := encode(struct {
		Stdout   string `json:"stdout"`
		Stderr   string `json:"stderr"`
		ExitCode int    `json:"exit_code"`
	}{result.Stdout, result.Stderr, result.ExitCode})
	return output, cmp.Or(err, result.Err())
}

func (c call) commandLine(s *scope) ([]string, error) {
	t := c.Tool
	line := []string{t.CLI.Command}
	for _, template := range t.CLI.Args {
		if text, err := s.text(template); err != nil {
			return nil, err
		} else if !s.drops(template) {
			line = append(line, text)
		}
	}
	for _, p := range t.Params {
		value := c.Arguments.get(p.Name)
		if value != nil && !slices.Contains(t.Templated, p.Name) && t.extra(c.Arguments, p.Name) == nil {
			line = append(line, textOf(value))
		}
	}
	for _, item := range itemsOf(t.extra(c.Arguments, "args")) {
		line = append(line, textOf(item))
	}
	return line, nil
}

func (c call) environment(s *scope) (env []string, err error) {
	replaced, _ := objectOf(c.Tool.extra(c.Arguments, "env"))
	for _, variable := range c.Tool.CLI.Env {
		if value := replaced.get(variable.Name); value != nil {
			env = append(env, variable.Name+"="+textOf(value))
		} else if text, err := s.text(variable.Template); err != nil {
			return nil, err
		} else if !s.drops(variable.Template) {
			env = append(env, variable.Name+"="+text)
		}
	}
	return env, nil
}
