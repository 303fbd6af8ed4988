package main

import (
	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/home"
	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps"
	"github.com/sluice-run/sluice/sandbox"
)

// addSandboxFlags adds the flags that say how workers are started, and returns
// the options that they fill.
func addSandboxFlags(cmd *cobra.Command) *sandbox.Options {
	options := &sandbox.Options{CacheDir: home.Cache(), PrivateDir: home.History()}
	addFlag(cmd, &options.Python, "python", parseName, "use the Python interpreter at `PATH` (default: python3)")
	cmd.Flags().BoolVar(&options.UnconfinedPython, "unconfined-python", false, "run Python even where the kernel cannot confine it")
	return options
}

func newEngine(box *sandbox.Sandbox) *engine.Engine {
	return &engine.Engine{Sandbox: box, Steps: steps.Standard()}
}
