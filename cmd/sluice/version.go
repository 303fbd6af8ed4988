package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/internal/handover"
)

// release is set by the linker in a release archive.
var release string

func version() string { return handover.Version(release) }

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  arguments(0, 0),
		RunE:  func(*cobra.Command, []string) error { return a.printVersion() },
	}
}

func (a *app) printVersion() error {
	return a.printOutput(fmt.Sprintf("sluice %s %s/%s %s", version(), runtime.GOOS, runtime.GOARCH, runtime.Version()))
}
