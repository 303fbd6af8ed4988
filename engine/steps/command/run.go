package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

const (
	// grace is how long a program has to clean up once it is asked to end, and
	// how long its output is awaited from what it left running in the background.
	grace = 500 * time.Millisecond
	// maxQuoted is how much of the end of standard error a failure quotes.
	maxQuoted = 4 << 10
)

// A Result is how a program ended. Its texts are valid UTF-8.
type Result struct {
	Stdout, Stderr string
	// ExitCode is -1 unless the program ended by itself.
	ExitCode int
	Duration time.Duration
}

// Err returns nil for the exit code 0, and otherwise an error of kind "command"
// with the code and standard error.
func (r Result) Err() error {
	if r.ExitCode == 0 {
		return nil
	}
	said := strings.TrimSpace(r.Stderr)
	if len(said) > maxQuoted {
		said = "…" + strings.ToValidUTF8(said[len(said)-maxQuoted:], "")
	}
	return runtimes.Errorf(runtimes.KindCommand, "%s", strings.TrimSuffix(fmt.Sprintf("Command failed with exit code %d: %s", r.ExitCode, said), ": "))
}

// Run runs a program for a step, and returns what it printed however it ended.
//
// An exit code is no error. The kind of an error is "command" if the program
// could not start or a signal ended it, "timeout" past spec.Timeout, and "limit"
// past the policy's limit on output; when ctx ends, the error is ctx's. In the
// last three cases, all that the program started is ended with it. Otherwise,
// what it leaves running in the background goes on, as it would after a shell.
func Run(ctx context.Context, job *engine.Job, spec Spec) (Result, error) {
	if err := job.Policy.CheckShell(); err != nil {
		return Result{ExitCode: -1}, err
	}
	if len(spec.Args) == 0 {
		return Result{ExitCode: -1}, runtimes.Errorf(runtimes.KindCommand, "the command names no program")
	}
	job.NoteEffect(policies.Policy{Shell: true})
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if spec.Timeout > 0 {
		timedOut := runtimes.Errorf(runtimes.KindTimeout, "Command timed out after %v", spec.Timeout)
		defer time.AfterFunc(spec.Timeout, func() { stop(timedOut) }).Stop()
	}
	most := job.Policy.Max(policies.LimitOutput)
	stdout := &capture{room: most, overflow: func() { stop(policies.LimitOutput.Exceeded(most)) }}
	if spec.Stream {
		stdout.stream = job.Stream
	}
	stderr := &capture{room: most, overflow: stdout.overflow, stream: stdout.stream}

	cmd := prepare(running, job, spec)
	// Left to the start, this would be reported as a missing program.
	if _, err := os.Stat(cmd.Dir); err != nil {
		return Result{ExitCode: -1}, runtimes.Errorf(runtimes.KindCommand, "Failed to execute command '%s' in %s: %v", spec.Args[0], cmd.Dir, errors.Unwrap(err))
	}
	cmd.Stdout, cmd.Stderr = stdout, stderr
	start := time.Now()
	stopped, err := await(running, cmd)
	result := Result{Stdout: stdout.finish(), Stderr: stderr.finish(), ExitCode: -1, Duration: time.Since(start)}
	switch {
	case stopped && ctx.Err() != nil, cmd.Process == nil && ctx.Err() != nil:
		return result, ctx.Err()
	case stopped, cmd.Process == nil && running.Err() != nil:
		return result, context.Cause(running)
	case cmd.ProcessState == nil:
		if missing, ok := errors.AsType[*exec.Error](err); ok {
			err = missing.Err
		}
		return result, runtimes.Errorf(runtimes.KindCommand, "Failed to execute command '%s': %v", spec.Args[0], err)
	case !cmd.ProcessState.Exited():
		return result, runtimes.Errorf(runtimes.KindCommand, "Command '%s' was ended by %v", spec.Args[0], cmd.ProcessState)
	}
	result.ExitCode = cmd.ProcessState.ExitCode()
	return result, nil
}

func prepare(ctx context.Context, job *engine.Job, spec Spec) *exec.Cmd {
	cmd := exec.CommandContext(ctx, spec.Args[0], spec.Args[1:]...)
	if cmd.Dir = spec.Dir; !filepath.IsAbs(spec.Dir) {
		cmd.Dir = filepath.Join(job.Dir, spec.Dir)
	}
	cmd.Env = append(cmd.Environ(), spec.Env...)
	if spec.Stdin != "" {
		cmd.Stdin = strings.NewReader(spec.Stdin)
	}
	cmd.SysProcAttr, cmd.WaitDelay = ownGroup(), grace
	return cmd
}

// await runs cmd, and reports whether ctx ended while it or its output was awaited.
func await(ctx context.Context, cmd *exec.Cmd) (stopped bool, err error) {
	// Linux sends the parent-death signal when the starting thread ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd.Cancel = func() error { return askGroupToEnd(cmd.Process) }
	err = cmd.Run()
	// Cancel is not called once the program itself has exited, but its children may still be there.
	if stopped = cmd.Process != nil && ctx.Err() != nil; stopped {
		killGroup(cmd.Process)
	}
	return stopped, err
}
