package swarmsdk

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps/command"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

const (
	timeoutVariable       = "SWARM_SDK_TRANSFORMER_COMMAND_TIMEOUT"
	defaultCommandTimeout = time.Minute
)

// A side is where a transformer stands: before the agent or after it.
type side string

const (
	input  side = "input"
	output side = "output"
)

// An event is what a transformer reads.
type event struct {
	Event          side                  `json:"event"`
	Node           string                `json:"node"`
	OriginalPrompt string                `json:"original_prompt"`
	Content        *string               `json:"content"`
	AllResults     map[string]nodeResult `json:"all_results,omitempty"`
	Dependencies   []string              `json:"dependencies,omitzero"`
}

// transform lets a transformer, if there is one, rewrite the carried content.
func (n *node) transform(ctx context.Context, on side, t *transformer) (skip bool, err error) {
	if t == nil {
		return false, nil
	}
	task := n.job.Task
	given := event{Event: on, Node: task.ID, OriginalPrompt: n.state.Prompt, Content: &n.state.Content, AllResults: n.state.Results}
	if on == input {
		if given.Dependencies = append([]string{}, task.DependsOn...); len(task.DependsOn) > 1 {
			given.Content = nil
		}
	}
	if t.Script != nil {
		return n.runLambda(ctx, t, given)
	}
	return n.runCommand(ctx, t, given)
}

func (n *node) runLambda(ctx context.Context, t *transformer, given event) (skip bool, err error) {
	result, err := n.job.Lambda(ctx, engine.LambdaCall{
		Script: *t.Script, Name: t.Script.Name, Timeout: t.Timeout,
		Tasks: engine.Upstream(n.job.Inputs), Extra: map[string]any{"swarm": given},
	})
	if err != nil {
		return false, err
	}
	var fields map[string]any
	if !strings.Contains(result, "$skip") || json.Unmarshal([]byte(result), &fields) != nil || fields["$skip"] != true {
		n.state.Content = result
		return false, nil
	}
	if content, ok := fields["content"].(string); ok {
		n.state.Content = content
	}
	return true, nil
}

func (n *node) runCommand(ctx context.Context, t *transformer, given event) (skip bool, err error) {
	spec, err := n.commandSpec(t, given)
	if err != nil {
		return false, err
	}
	result, err := command.Run(ctx, n.job, spec)
	switch failure, _ := errors.AsType[*sandbox.Error](err); {
	case failure != nil && failure.Kind == sandbox.KindTimeout:
		return false, runtimes.Errorf(failure.Kind, "Transformer command timed out after %gs", spec.Timeout.Seconds())
	case failure != nil && failure.Kind == sandbox.KindCommand:
		return false, runtimes.Errorf(failure.Kind, "Transformer command failed: %s", failure.Message)
	case err != nil:
		return false, err
	}
	switch result.ExitCode {
	case 0:
		content, ended := strings.CutSuffix(result.Stdout, "\n")
		if ended {
			content = strings.TrimSuffix(content, "\r")
		}
		n.state.Content = content
		return false, nil
	case 1:
		return true, nil
	case 2:
		return false, runtimes.Errorf(sandbox.KindCommand, "%s", cmp.Or(strings.TrimSpace(result.Stderr), "Transformer halted workflow (exit 2)"))
	}
	return false, runtimes.Errorf(sandbox.KindCommand, "Transformer exited with code %d\nSTDERR: %s", result.ExitCode, result.Stderr)
}

func (n *node) commandSpec(t *transformer, given event) (command.Spec, error) {
	timeout, err := t.commandTimeout()
	if err != nil {
		return command.Spec{}, err
	}
	dir, err := filepath.Abs(n.job.Dir)
	if err != nil {
		return command.Spec{}, fmt.Errorf("finding the working directory: %w", err)
	}
	bound, err := bindCommand(t.Command, t.Values)
	if err != nil {
		return command.Spec{}, runtimes.Errorf(sandbox.KindCommand, "Transformer command failed: %v", err)
	}
	var stdin strings.Builder
	encoder := json.NewEncoder(&stdin)
	encoder.SetEscapeHTML(false) // a script may well search the text with grep
	if err := encoder.Encode(given); err != nil {
		return command.Spec{}, fmt.Errorf("writing a transformer's input: %w", err)
	}
	return command.Spec{
		Args: []string{"sh", "-c", bound.Script}, Stdin: stdin.String(), Timeout: timeout,
		Env: append(bound.Env, "SWARM_SDK_PROJECT_DIR="+dir, "SWARM_SDK_NODE_NAME="+given.Node),
	}, nil
}

// commandTimeout reads the variable in the run and not into the spec, so that
// giving a slow node more time does not make the nodes before it run again.
func (t *transformer) commandTimeout() (time.Duration, error) {
	text := os.Getenv(timeoutVariable)
	if t.Timeout > 0 || text == "" {
		return cmp.Or(t.Timeout, defaultCommandTimeout), nil
	}
	timeout, err := policies.ParseTimeout(text)
	if err != nil {
		return 0, runtimes.Errorf(sandbox.KindCommand, "%s must be a number of seconds above 0, not %q", timeoutVariable, text)
	}
	return timeout, nil
}

// messageOf returns what a task's error will say, which is without its place.
func messageOf(err error) string {
	if failure, ok := errors.AsType[*sandbox.Error](err); ok {
		return failure.Message
	}
	return err.Error()
}
