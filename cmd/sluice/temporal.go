package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sluice-run/sluice/cmd/internal/handover"
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
)

const (
	temporalProgram     = "sluice-temporal"
	temporalKeyVariable = "TEMPORAL_API_KEY"
)

// temporalFlags are the flags that say where Temporal and the blob store are.
type temporalFlags struct {
	cmd      *cobra.Command
	settings handover.Settings
	// defaultsYield lets the workers' rights stand where the submitter's are the default ones.
	defaultsYield bool
}

func addTemporalFlags(cmd *cobra.Command) *temporalFlags {
	f := &temporalFlags{cmd: cmd}
	set, s := cmd.Flags(), &f.settings
	set.Func("temporal", "run tasks on workers, through the Temporal server at `HOST:PORT`", func(text string) error {
		if _, port, err := net.SplitHostPort(text); err != nil || port == "" || strings.Contains(text, "/") {
			return errors.New("it takes HOST:PORT, such as localhost:7233")
		}
		s.Address = text
		return nil
	})
	set.StringVar(&s.Namespace, "temporal-namespace", "default", "the namespace's `NAME`")
	set.StringVar(&s.TaskQueue, "temporal-task-queue", "sluice", "the task queue's `NAME`")
	set.BoolVar(&s.TLS, "temporal-tls", false, "connect by TLS, which the next flags and "+temporalKeyVariable+" imply")
	set.StringVar(&s.CA, "temporal-tls-ca", "", "trust the authorities in this PEM `FILE` alone")
	set.StringVar(&s.Cert, "temporal-tls-cert", "", "the client's certificate, a PEM `FILE`")
	set.StringVar(&s.Key, "temporal-tls-key", "", "its key, a PEM `FILE`")
	set.StringVar(&s.ServerName, "temporal-tls-server-name", "", "the `NAME` in the server's certificate")
	set.StringVar(&s.Blobs, "blobs", "", "the folder or s3:// `URL` that submitters and workers share (default: one on this machine)")
	cmd.MarkFlagsRequiredTogether("temporal-tls-cert", "temporal-tls-key")
	cmd.PreRunE = func(*cobra.Command, []string) (err error) {
		set.Visit(func(flag *pflag.Flag) {
			if s.Address == "" && (flag.Name == "blobs" || strings.HasPrefix(flag.Name, "temporal-")) {
				err = usageError(cmd, fmt.Errorf("--%s needs --temporal HOST:PORT", flag.Name))
			}
		})
		return err
	}
	return f
}

// scheduler returns what runs workflows: local.Run, unless --temporal was given.
func (f *temporalFlags) scheduler(local *engine.Engine) engine.Scheduler {
	if f.settings.Address == "" {
		return local.Run
	}
	return func(ctx context.Context, workflow *engine.Workflow, options engine.Options) (*engine.Result, error) {
		return f.submit(ctx, handover.Schedule, workflow, options)
	}
}

// check connects once, so that a server with a wrong address fails as it starts.
func (f *temporalFlags) check(ctx context.Context) error {
	if f.settings.Address == "" {
		return nil
	}
	_, err := f.submit(ctx, handover.Check, new(engine.Workflow), engine.Options{})
	return err
}

// yields reports whether a run's rights are left to the workers: bounds aside, nothing has changed the default ones.
func (f *temporalFlags) yields(workflow *engine.Workflow, options engine.Options) bool {
	rights := options.Policy
	rights.Timeout, rights.Memory, rights.Limits = 0, 0, nil
	given, _ := json.Marshal(rights) // as JSON, an empty list is the same as none
	usual, _ := json.Marshal(policies.Default(filepath.Clean(options.Dir), workflow.Dir))
	return f.defaultsYield && bytes.Equal(given, usual)
}

// command returns sluice-temporal, ready to be started in a role.
func (f *temporalFlags) command(role handover.Role) (*exec.Cmd, error) {
	path, err := findTemporalProgram()
	if err != nil {
		return nil, err
	}
	settings := f.settings
	settings.Version, settings.Role, settings.APIKey = version(), role, strings.TrimSpace(os.Getenv(temporalKeyVariable))
	if history := historyDir(); settings.Blobs == "" && history != "" {
		settings.Blobs = filepath.Join(filepath.Dir(history), "blobs")
	}
	text, err := json.Marshal(settings)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(path)
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); name != temporalKeyVariable && name != handover.Variable {
			cmd.Env = append(cmd.Env, variable)
		}
	}
	cmd.Env = append(cmd.Env, handover.Variable+"="+string(text))
	return cmd, nil
}

func findTemporalProgram() (string, error) {
	if self, err := os.Executable(); err == nil {
		if path, err := exec.LookPath(filepath.Join(filepath.Dir(self), temporalProgram)); err == nil {
			return path, nil
		}
	}
	path, err := exec.LookPath(temporalProgram)
	if err != nil {
		return "", fmt.Errorf("--temporal needs the program %s, which is neither beside sluice nor on PATH\ninstall it from the same release as sluice (%s)", temporalProgram, version())
	}
	return path, nil
}
