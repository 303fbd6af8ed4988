package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
	"github.com/sluice-run/sluice/cmd/sluice/internal/watch"
)

// watchable gives a command the --watch flag. The command takes its workers from
// a.watch, and tells it what it reads.
func (a *app) watchable(cmd *cobra.Command) *cobra.Command {
	watching := cmd.Flags().BoolP("watch", "w", false, "run again whenever a file that was used changes")
	once := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !*watching {
			return once(cmd, args)
		}
		a.watch = watch.NewSession()
		defer a.watch.Close()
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
		w.Begin()
		if policy := cmd.Flags().Lookup("policy").Value.String(); policy != "" && policy != "strict" {
			w.Source(policy)
		}
		err := once()
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if errors.Is(err, exitUnread) || err != nil && w.Empty() {
			return err
		}
		if _, reported := errors.AsType[exitStatus](err); err != nil && !reported {
			a.printError("", err)
		}
		changed, err := w.Wait(ctx, func(files int) {
			fmt.Fprintf(a.stderr, "watching %s; Ctrl-C to stop\n", render.Count(files, "file"))
		})
		if err != nil {
			return err
		}
		fmt.Fprintf(a.stderr, "\n%s %s changed\n", time.Now().Format(time.TimeOnly), render.Harmless(render.Path(changed)))
		a.stdin = bytes.NewReader(piped.Bytes())
	}
}
