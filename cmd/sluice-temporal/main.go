// Command sluice-temporal is the part of sluice that links Temporal and cloud
// storage. It has no flags: sluice starts it, for "sluice worker" and --temporal.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"go.temporal.io/sdk/log"
	_ "gocloud.dev/blob/s3blob" // for s3:// URLs

	"github.com/sluice-run/sluice/cmd/internal/handover"
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/engine/temporal"
	"github.com/sluice-run/sluice/sandbox"
)

// release is set by the linker in a release archive.
var release string

func main() {
	text := os.Getenv(handover.Variable)
	os.Unsetenv(handover.Variable) // or the commands of a workflow would inherit the key
	var settings handover.Settings
	err := json.Unmarshal([]byte(text), &settings)
	switch own := handover.Version(release); {
	case text == "":
		err = fmt.Errorf("sluice-temporal %s is not run by hand: see 'sluice worker --help'", own)
	case settings.Version != own:
		err = fmt.Errorf("%s is version %s, and sluice is %s: install both from the same release", os.Args[0], own, settings.Version)
	case err != nil:
	case settings.Role == handover.Work:
		err = work(&settings)
	default:
		err = schedule(&settings, os.Stdin, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "sluice:", err)
		os.Exit(2)
	}
}

func work(settings *handover.Settings) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C does not wait
	logger := log.NewStructuredLogger(slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn})))
	cluster, err := connect(ctx, settings, logger)
	if err != nil {
		return err
	}
	defer cluster.Close()
	box := sandbox.New(sandbox.Options{Python: settings.Python, UnconfinedPython: settings.UnconfinedPython, CacheDir: settings.CacheDir, PrivateDir: settings.PrivateDir})
	defer box.Close()
	fmt.Fprintf(os.Stderr, "working on the task queue %q at %s\n", settings.TaskQueue, settings.Address)
	worker := temporal.Worker{
		Cluster: cluster, Engine: &engine.Engine{Sandbox: box, Steps: steps.Standard()},
		Policy: settings.Policy, Parallel: settings.Parallel, Drain: settings.Drain,
	}
	return worker.Run(ctx)
}
