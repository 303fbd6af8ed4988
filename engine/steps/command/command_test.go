//go:build unix

package command_test

import (
	"context"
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

func run(ctx context.Context, spec command.Spec, options engine.Options) (*engine.Result, error) {
	runner := engine.Engine{Steps: map[string]engine.Step{command.Kind: command.Step{}}}
	return runner.Run(ctx, &engine.Workflow{Tasks: []engine.Task{{ID: "a", Step: command.Kind, Spec: spec}}}, options)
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
		{spec: command.Spec{Args: []string{"true"}, Dir: "absent"}, kind: "command", message: "absent: no such file"},
		{spec: command.Spec{Args: sh("yes >&2")}, kind: "limit", message: "--max-output"},
		{spec: command.Spec{Args: sh("kill -9 $$")}, kind: "command", message: "signal: killed"},
		{spec: command.Spec{Args: []string{"yes"}}, kind: "limit", message: "--max-output"},
	} {
		result, _ := run(t.Context(), c.spec, engine.Options{Policy: policy})
		task := result.Tasks[0]
		if task.Output != c.output || (task.Error == nil) != (c.kind == "") ||
			(task.Error != nil && (task.Error.Kind != c.kind || !strings.Contains(task.Error.Message, c.message))) {
			t.Errorf("%q: got %q, %+v", c.spec.Args, task.Output, task.Error)
		}
	}
}

func TestNothingStartsWithoutTheRight(t *testing.T) {
	if result, err := run(t.Context(), command.Spec{Args: []string{"true"}}, engine.Options{}); result != nil || !strings.Contains(err.Error(), "--allow-shell") {
		t.Errorf("got %v, %v", result, err)
	}
}

// withPipe returns a folder that holds a pipe, and what was written to it. That
// comes only once every process that has the pipe open is dead.
func withPipe(t *testing.T) (dir string, written <-chan string) {
	dir = t.TempDir()
	pipe, read := filepath.Join(dir, "pipe"), make(chan string, 1)
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	go func() {
		data, _ := os.ReadFile(pipe)
		read <- string(data)
	}()
	return dir, read
}

// stubborn starts a child that outlives its shell unless it is killed.
const stubborn = `exec 3> pipe; trap "" TERM; (sleep 600; echo survived >&3) & `

func TestNoChildOutlastsACommandThatIsStopped(t *testing.T) {
	for name, c := range map[string]struct {
		spec   command.Spec
		status engine.Status
		kind   sandbox.Kind
	}{
		"at its timeout":      {command.Spec{Args: sh(stubborn + "wait"), Timeout: 2 * time.Second}, engine.Failure, sandbox.KindTimeout},
		"at the output limit": {command.Spec{Args: sh(stubborn + "yes")}, engine.Failure, sandbox.KindLimit},
		"by a cancellation":   {command.Spec{Args: sh(stubborn + "echo up; wait"), Stream: true}, engine.Cancelled, ""},
		"after its shell has exited": {
			command.Spec{Args: sh(stubborn + "(while kill -0 $$; do :; done 2> /dev/null; echo up) &"), Stream: true}, engine.Cancelled, "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, written := withPipe(t)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			result, _ := run(ctx, c.spec, engine.Options{
				Policy: policies.Policy{Shell: true}.WithLimit(policies.LimitOutput, 1000), Dir: dir,
				OnEvent: func(event engine.Event) {
					if event.Type == engine.TaskWrote {
						cancel()
					}
				},
			})
			if result.Status != c.status || result.Error != nil && result.Error.Kind != c.kind {
				t.Fatalf("got %s, %+v", result.Status, result.Error)
			}
			if got := <-written; got != "" {
				t.Errorf("the child said %q", got)
			}
		})
	}
}

func TestOutputStreamsInWholeLines(t *testing.T) {
	var pieces []string
	_, err := run(t.Context(), command.Spec{Args: sh(`printf 'a'; sleep 0.1; printf 'b\nc'`), Stream: true}, engine.Options{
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
