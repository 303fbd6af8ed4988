package handover

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
)

const program = "sluice-temporal"

// KeyVariable holds Temporal's API key, if there is one.
const KeyVariable = "TEMPORAL_API_KEY"

// A Client is sluice's end of the handover.
type Client struct {
	Settings Settings
	// DefaultsYield lets the workers' rights stand where the submitter's are the default ones.
	DefaultsYield bool
	// OnNotice is told what the user should know while a run waits.
	OnNotice func(text string)
}

// Run has a workflow run through Temporal, and answers as the engine does.
func (c *Client) Run(ctx context.Context, workflow *engine.Workflow, options engine.Options) (*engine.Result, error) {
	return c.submit(ctx, Schedule, workflow, options)
}

// Check connects once.
func (c *Client) Check(ctx context.Context) error {
	_, err := c.submit(ctx, Check, new(engine.Workflow), engine.Options{})
	return err
}

// yields reports whether a run's rights are left to the workers: bounds aside, nothing has changed the default ones.
func (c *Client) yields(workflow *engine.Workflow, options engine.Options) bool {
	rights := options.Policy
	rights.Timeout, rights.Memory, rights.Limits = 0, 0, nil
	given, _ := json.Marshal(rights) // as JSON, an empty list is the same as none
	usual, _ := json.Marshal(policies.Default(filepath.Clean(options.Dir), workflow.Dir))
	return c.DefaultsYield && bytes.Equal(given, usual)
}

// Command returns sluice-temporal, ready to be started in a role.
func (c *Client) Command(role Role) (*exec.Cmd, error) {
	path, err := c.findProgram()
	if err != nil {
		return nil, err
	}
	settings := c.Settings
	settings.Role, settings.APIKey = role, strings.TrimSpace(os.Getenv(KeyVariable))
	text, err := json.Marshal(settings)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(path)
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); name != KeyVariable && name != Variable {
			cmd.Env = append(cmd.Env, variable)
		}
	}
	cmd.Env = append(cmd.Env, Variable+"="+string(text))
	return cmd, nil
}

func (c *Client) findProgram() (string, error) {
	if self, err := os.Executable(); err == nil {
		if path, err := exec.LookPath(filepath.Join(filepath.Dir(self), program)); err == nil {
			return path, nil
		}
	}
	path, err := exec.LookPath(program)
	if err != nil {
		return "", fmt.Errorf("--temporal needs the program %s, which is neither beside sluice nor on PATH\ninstall it from the same release as sluice (%s)", program, c.Settings.Version)
	}
	return path, nil
}
