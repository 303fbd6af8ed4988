//go:build unix

package command_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps/command"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

func run(t *testing.T, spec command.Spec, options engine.Options) (*engine.Result, error) {
	runner := engine.Engine{Steps: map[string]engine.Step{command.Kind: command.Step{}}}
	return runner.Run(t.Context(), &engine.Workflow{Tasks: []engine.Task{{ID: "a", Step: command.Kind, Spec: spec}}}, options)
}

func sh(script string) []string { return []string{"sh", "-c", script} }

func TestEndings(t *testing.T) {
	policy := policies.Policy{Shell: true}.WithLimit(policies.LimitOutput, 1000)
	for _, c := range []struct {
		spec    command.Spec
		output  string
		kind    sandbox.Kind
		message string
	}{
		{spec: command.Spec{Args: sh(`cat; printf "$A\377"`), Stdin: "in ", Env: []string{"A=env"}}, output: "in env\uFFFD"},
		{spec: command.Spec{Args: []string{"echo", "$(id) *"}}, output: "$(id) *\n"},
		{spec: command.Spec{Args: []string{"true"}, Stdin: strings.Repeat("unread", 1<<20)}},
		{spec: command.Spec{Args: sh("echo out; echo why >&2; exit 3")}, output: "out\n", kind: "command", message: "exit code 3: why"},
		{spec: command.Spec{Args: []string{"no-such-program"}}, kind: "command", message: "Failed to execute command 'no-such-program'"},
		{spec: command.Spec{Args: sh("kill -9 $$")}, kind: "command", message: "signal: killed"},
		{spec: command.Spec{Args: []string{"yes"}}, kind: "limit", message: "--max-output"},
	} {
		result, _ := run(t, c.spec, engine.Options{Policy: policy})
		task := result.Tasks[0]
		if task.Output != c.output || (task.Error == nil) != (c.kind == "") ||
			(task.Error != nil && (task.Error.Kind != c.kind || !strings.Contains(task.Error.Message, c.message))) {
			t.Errorf("%q: got %q, %+v", c.spec.Args, task.Output, task.Error)
		}
	}
}

func TestNothingStartsWithoutTheRight(t *testing.T) {
	if result, err := run(t, command.Spec{Args: []string{"true"}}, engine.Options{}); result != nil || !strings.Contains(err.Error(), "--allow-shell") {
		t.Errorf("got %v, %v", result, err)
	}
}

func TestATimeoutEndsTheWholeGroup(t *testing.T) {
	dir := t.TempDir()
	// The stubborn child holds a pipe open, whose reader sees the end only once the child is dead.
	pipe := filepath.Join(dir, "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	read := make(chan string)
	go func() {
		data, _ := os.ReadFile(pipe)
		read <- string(data)
	}()
	spec := command.Spec{Args: sh(`(trap "" TERM; echo up; sleep 600; echo survived) > pipe & wait`), Timeout: time.Second}
	result, _ := run(t, spec, engine.Options{Policy: policies.Policy{Shell: true}, Dir: dir})
	if result.Error == nil || result.Error.Kind != sandbox.KindTimeout {
		t.Errorf("got %+v", result.Error)
	}
	if got := <-read; got != "up\n" {
		t.Errorf("the child said %q", got)
	}
}

func TestOutputStreamsInWholeLines(t *testing.T) {
	var pieces []string
	_, err := run(t, command.Spec{Args: sh(`printf 'a'; sleep 0.1; printf 'b\nc'`), Stream: true}, engine.Options{
		Policy: policies.Policy{Shell: true},
		OnEvent: func(event engine.Event) {
			if event.Type == engine.TaskWrote {
				pieces = append(pieces, event.Text)
			}
		},
	})
	if got := strings.Join(pieces, "|"); err != nil || got != "ab\n|c" {
		t.Errorf("got %q, %v", got, err)
	}
}
