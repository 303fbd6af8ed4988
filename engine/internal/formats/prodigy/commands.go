package prodigy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/internal/formats/internal/shell"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/git"
	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/vars"
	"github.com/sluice-run/sluice/engine/steps/command"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// directory returns the step's directory, as an absolute path.
func (t *turn) directory() (string, error) {
	dir, err := t.expand(t.Dir)
	if err != nil {
		return "", err
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(t.job.Dir, dir)
	}
	if dir, err = filepath.Abs(dir); err != nil || t.Dir == "" {
		return dir, err
	}
	// A relative grant must not follow the step into a directory of the workflow's choosing.
	t.job.Policy = anchored(t.job.Policy, t.job.Dir)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", fmt.Errorf("%s is not a directory", dir)
	}
	return dir, nil
}

// attempt runs the step's command once, and records how it ended.
func (t *turn) attempt(ctx context.Context) try {
	t.inserted = 0
	var before string
	if t.CommitRequired {
		var err error
		if before, err = git.Head(ctx, t.job, t.dir); err != nil {
			return t.record(failed(invalid("commit_required", err)))
		}
	}
	start := time.Now()
	last := t.perform(ctx)
	if last.skipped {
		return last
	}
	last.duration = time.Since(start)
	if t.OutputFile != "" && (last.err == nil || last.stdout != "") {
		path, err := t.expand(t.OutputFile)
		if err == nil {
			err = t.write(ctx, file{Path: path, Content: last.stdout})
		}
		if err != nil && last.err == nil {
			last.err = invalid("output_file", err)
		}
	}
	if t.CommitRequired && last.err == nil {
		after, err := git.Head(ctx, t.job, t.dir)
		if err == nil && after == before {
			err = errors.New("the step made no commit")
		}
		if err != nil {
			last.err = invalid("commit_required", err)
		}
	}
	return t.record(last)
}

func (t *turn) perform(ctx context.Context) try {
	switch {
	case t.Shell != "":
		return t.runShell(ctx, t.Shell, command.Spec{Dir: t.dir, Timeout: t.Timeout})
	case t.Claude != "":
		return t.runClaude(ctx)
	}
	var output string
	var err error
	switch {
	case t.Script != nil:
		if output, err = t.runLambda(ctx); isSkip(output) {
			return try{skipped: true}
		}
	case t.Write != nil:
		output, err = t.runWrite(ctx)
	case t.Foreach != nil:
		output, err = t.runForeach(ctx)
	default:
		output, err = t.runHandler(ctx)
	}
	if err != nil {
		return try{stdout: output, stderr: err.Error(), exitCode: 1, err: err}
	}
	return try{stdout: output}
}

func (f *frame) runShell(ctx context.Context, script string, spec command.Spec) try {
	bound, err := f.bind(script)
	if err = f.orTooMuch(err); err != nil {
		return failed(invalid("shell", err))
	}
	script, spec.Stdin = bound.ThroughStdin()
	spec.Args = []string{"bash", "-c", "--", script}
	return f.runProgram(ctx, spec)
}

// bind takes every reference in a script but those that are the shell's own.
func (f *frame) bind(script string) (shell.Command, error) {
	return shell.Template{Script: script, Replace: func(script string, mark func(shell.Reference) string) string {
		return vars.Replace(script, func(ref vars.Reference) (string, bool) {
			if !strings.Contains(ref.Name, ".") && ref.Operator != "|default:" && !f.find(ref.Path[0], nil).Exists() {
				return "", false
			}
			return mark(shell.Reference{Source: ref.Source, Value: func() (string, error) {
				value, err := ref.Value(f.lookup)
				return vars.Text(value), err
			}}), true
		})
	}}.Bind()
}

func (t *turn) runClaude(ctx context.Context) try {
	prompt, err := t.expand(t.Claude)
	if err != nil {
		return failed(invalid("claude", err))
	}
	args := []string{"claude", "--print"}
	if t.settings.SkipPermissions {
		args = append(args, "--dangerously-skip-permissions")
	}
	if strings.HasPrefix(prompt, "-") {
		args = append(args, "--") // or a value could be an option
	}
	return t.runProgram(ctx, command.Spec{Args: append(args, prompt), Dir: t.dir, Timeout: t.Timeout})
}

func (f *frame) runProgram(ctx context.Context, spec command.Spec) try {
	spec.Env = slices.Concat(f.environment, f.Automation, []string{"PRODIGY_AUTOMATION=true"})
	result, err := command.Run(ctx, f.job, spec)
	if err == nil {
		err = result.Err()
	}
	return try{stdout: trimNewlines(result.Stdout), stderr: trimNewlines(result.Stderr), exitCode: result.ExitCode, err: err}
}

func (t *turn) runLambda(ctx context.Context) (string, error) {
	variables := map[string]any{}
	for name, text := range t.names {
		variables[name] = text
	}
	for name, c := range t.Captures {
		variables[name] = c.value()
	}
	prodigy := map[string]any{"phase": t.phase, "vars": variables}
	for _, name := range []string{"item", "item_id", "item_index", "map"} {
		if value, ok := t.Given[name]; ok {
			prodigy[name] = value
		}
	}
	return t.job.Lambda(ctx, engine.LambdaCall{
		Script: *t.Script, ID: t.owner(), Name: t.Script.Name, Tasks: t.upstream(),
		Extra: map[string]any{"prodigy": prodigy}, Dir: t.dir, Timeout: t.Timeout,
	})
}

// upstream returns a lambda's input.tasks.
func (t *turn) upstream() []sandbox.TaskResult {
	if t.first && t.phase == phaseReduce && len(t.job.Inputs) > 0 {
		return engine.Upstream(t.job.Inputs[1:])
	}
	if t.Previous == nil {
		return engine.Upstream(nil)
	}
	input := engine.Input{Task: &engine.Task{ID: t.Previous.ID, Title: t.Previous.Title, LambdaName: t.Previous.Lambda}}
	input.ID, input.Status, input.Output = t.Previous.ID, engine.Success, t.Previous.Output
	if before := t.job.Inputs[0]; before.ID == input.ID {
		input.DurationMs = before.DurationMs
	}
	return engine.Upstream([]engine.Input{input})
}

func isSkip(output string) bool {
	const longest = 64
	if len(output) > longest {
		return false
	}
	value, _ := vars.Parse(output)
	return value.Raw == `{"$skip":true}`
}

func (t *turn) runForeach(ctx context.Context) (string, error) {
	spec := *t.Foreach
	spec.Settings, spec.Phase = t.settings, t.phase
	return t.runNested(ctx, engine.Task{ID: itemsID, Step: kindItems, Spec: spec})
}

func (t *turn) runHandler(ctx context.Context) (string, error) {
	attributes, err := t.expandJSON(gjson.ParseBytes(t.Handler.Attributes))
	if err != nil {
		return "", invalid("attributes", err)
	}
	return t.runNested(ctx, engine.Task{ID: t.owner(), Step: t.Handler.Name, Spec: attributes})
}

// runNested runs a task, and any that it spawns, in the step's directory, env and time.
func (t *turn) runNested(ctx context.Context, task engine.Task) (string, error) {
	timed := ctx
	if t.Timeout > 0 {
		var cancel context.CancelFunc
		timed, cancel = context.WithTimeout(ctx, t.Timeout)
		defer cancel()
	}
	inner, outerDir := t.scope, t.job.Dir
	inner.Owner, inner.OuterEnv = t.owner(), slices.Concat(t.OuterEnv, t.ownEnv)
	t.job.Dir = t.dir
	result, err := t.job.Nested(timed, []engine.Task{task}, vars.Encode(inner))
	if t.job.Dir = outerDir; result == nil {
		return "", err
	}
	t.count(result.Tokens)
	var outputs []string
	var first error
	for _, ended := range result.Tasks {
		if ended.Group == nil && ended.Status != engine.Skipped {
			outputs = append(outputs, ended.Output)
		}
		if ended.Error != nil && err == nil {
			t.logTolerated(&ended)
		} else if ended.Error != nil && first == nil {
			first = ended.Error
		}
	}
	if err != nil && timed.Err() != nil {
		first = cmp.Or[error](ctx.Err(), runtimes.Errorf(sandbox.KindTimeout, "Step timed out after %v", t.Timeout))
	}
	return strings.Join(outputs, "\n"), cmp.Or(first, err)
}
