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
		Run: func(*cobra.Command, []string) {
			fmt.Fprintf(a.stdout, "sluice %s %s/%s %s\n", version(), runtime.GOOS, runtime.GOARCH, runtime.Version())
		},
	}
}
