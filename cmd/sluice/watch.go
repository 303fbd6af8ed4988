package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/suite"
	"github.com/sluice-run/sluice/cmd/sluice/internal/watch"
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

// watchIdle is how long workers stay warm while the user edits.
const watchIdle = time.Hour

// A watcher holds what outlasts a round of --watch. A nil one notes nothing.
type watcher struct {
	round  *watch.Round
	box    *sandbox.Sandbox
	agents keptAgents
}

// watchable gives a command the --watch flag. The command takes its workers from
// openSandbox, and tells a.watch what it reads.
func (a *app) watchable(cmd *cobra.Command) *cobra.Command {
	watching := cmd.Flags().BoolP("watch", "w", false, "run again whenever a file that was used changes")
	once := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !*watching {
			return once(cmd, args)
		}
		a.watch = &watcher{agents: keptAgents{turns: map[string]*agentTurn{}}}
		defer a.watch.close()
		return a.repeat(cmd, func() error { return once(cmd, args) })
	}
	return cmd
}

// repeat runs rounds until Ctrl-C, or until it is plain that no edit could help.
func (a *app) repeat(cmd *cobra.Command, once func() error) error {
	ctx, w := cmd.Context(), a.watch
	var piped bytes.Buffer // standard input can be read only once
	a.stdin = io.TeeReader(a.stdin, &piped)
	for {
		w.round = watch.Begin(w.round)
		if policy := cmd.Flags().Lookup("policy").Value.String(); policy != "" && policy != "strict" {
			w.noteSources(policy)
		}
		err := once()
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil && w.round.Empty() {
			return err
		}
		if _, reported := errors.AsType[exitStatus](err); err != nil && !reported {
			a.printError("", err)
		}
		changed, err := w.round.Wait(ctx, func(files int) {
			fmt.Fprintf(a.stderr, "watching %s; Ctrl-C to stop\n", counted(files, "file"))
		})
		if err != nil {
			return err
		}
		fmt.Fprintf(a.stderr, "\n%s %s changed\n", time.Now().Format(time.TimeOnly), harmless(shortPath(changed)))
		a.stdin = bytes.NewReader(piped.Bytes())
	}
}

// openSandbox returns new workers, or under --watch those of the last round.
func (a *app) openSandbox(options *sandbox.Options) (box *sandbox.Sandbox, release func()) {
	if a.watch == nil {
		box = sandbox.New(*options)
		return box, func() { box.Close() }
	}
	if a.watch.box == nil {
		options.IdleTimeout = watchIdle
		a.watch.box = sandbox.New(*options)
	}
	return a.watch.box, func() {}
}

func (w *watcher) close() {
	if w.box != nil {
		w.box.Close()
	}
}

func (w *watcher) noteSources(paths ...string) {
	if w != nil {
		w.round.Source(paths...)
	}
}

// noteWorkflow notes a workflow's file, and the files that it names if it could be read.
func (w *watcher) noteWorkflow(path string, workflow *engine.Workflow) {
	if w.noteSources(path); workflow != nil {
		w.noteSources(workflow.Files...)
	}
}

// noteCases notes the files of tests, the folders where more may turn up, and what a round of them writes.
func (w *watcher) noteCases(paths []string, cases []suite.Case, flags *testFlags) {
	if w == nil {
		return
	}
	w.round.Read(paths...)
	written := []string{flags.junit}
	for _, c := range cases {
		w.round.Read(filepath.Dir(c.Name))
		w.round.Source(append(c.Files(), cmp.Or(c.Subject, c.Name))...)
		if flags.update {
			written = append(written, c.Name+".want", c.Name+".fails")
		}
	}
	for _, path := range written {
		if real, err := policies.ResolvePath("", path); err == nil && path != "" {
			w.round.Wrote(real)
		}
	}
}

// noteCall notes what a lambda imported, looked at and wrote.
func (w *watcher) noteCall(record *sandbox.Record) {
	if w == nil || record == nil {
		return
	}
	call := record.Call()
	for _, effect := range record.Effects() {
		switch effect.Op {
		case runtimes.OpModule:
			w.round.Source(joinPath(call.Dir, effect.Name))
		case runtimes.OpResolve:
			w.noteImport(effect)
		case runtimes.OpRead, runtimes.OpStat, runtimes.OpExists, runtimes.OpReadDir, runtimes.OpRealPath, runtimes.OpReadLink:
			w.round.Read(joinPath(call.Dir, effect.Name))
		default:
		}
	}
	w.round.Wrote(record.Rights().Write...)
}

// noteImport notes the places where an import that failed could be mended.
func (w *watcher) noteImport(effect sandbox.Effect) {
	switch {
	case effect.Error == nil:
	case strings.HasPrefix(effect.Name, ".") || filepath.IsAbs(effect.Name):
		path := joinPath(effect.From, effect.Name)
		w.round.Read(path, filepath.Dir(path))
	default:
		for dir := effect.From; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			w.round.Read(filepath.Join(dir, "package.json"), filepath.Join(dir, "node_modules", effect.Name))
		}
	}
}

// follow returns options under which a run also tells the watcher what it uses.
func (w *watcher) follow(options engine.Options) engine.Options {
	if w == nil {
		return options
	}
	next := options.OnEvent
	options.Record = true
	options.OnEvent = func(event engine.Event) {
		switch event.Type {
		case engine.LambdaFinished:
			w.noteCall(event.Lambda.Record)
		case engine.TaskFinished:
			used := event.Result.Rights
			w.round.Read(used.Read...)
			w.round.Wrote(used.Write...)
			if used.Shell {
				w.round.WroteUnseen()
			}
		default:
		}
		if next != nil {
			next(event)
		}
	}
	return options
}

func joinPath(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// shortPath returns a path as seen from the working directory, if it lies below that.
func shortPath(path string) string {
	dir, _ := os.Getwd() // without one, Rel fails
	if below, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(below) {
		return below
	}
	return path
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
