package main

import (
	"context"
	"fmt"
	"runtime"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox"
)

func (a *app) doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Say which walls stand on this machine, and which languages run",
		Long: `Say which walls stand on this machine, and try a lambda in each language.

The exit status is 1 if JavaScript cannot run. A missing wall or a missing Python
is reported, and leaves it 0.`,
		Example: "  sluice doctor\n  sluice doctor --python .venv/bin/python",
		Args:    arguments(0, 0),
	}
	options := addSandboxFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return a.doctor(cmd.Context(), *options) }
	return cmd
}

func (a *app) doctor(ctx context.Context, options sandbox.Options) (status error) {
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	row := func(name string, ok bool, yes, no string) {
		if ok {
			fmt.Fprintf(table, "%s\tok\t%s\n", name, yes)
		} else {
			fmt.Fprintf(table, "%s\tmissing\t%s\n", name, no)
		}
	}
	fmt.Fprintf(table, "sluice %s on %s/%s\n\n", version(), runtime.GOOS, runtime.GOARCH)
	walls := sandbox.KernelWalls()
	row("Landlock", walls.Landlock > 0, fmt.Sprintf("ABI %d: a worker cannot open your files", walls.Landlock),
		"it takes Linux 5.13 or later with Landlock enabled; Python is refused without it")
	row("seccomp", walls.Seccomp, "a worker has only the system calls on an allowlist",
		"it takes Linux on amd64 or arm64; Python is refused without it")

	box := sandbox.New(options)
	defer box.Close()
	for _, trial := range []struct {
		name     string
		language sandbox.Language
		source   string
	}{
		{"JavaScript", sandbox.JavaScript, "return `behind the broker, as Node ${process.versions.node}`"},
		{"TypeScript", sandbox.TypeScript, "const how: string = 'through esbuild'; return how"},
		{"Python", sandbox.Python, "import sys\nreturn 'CPython ' + sys.version.split()[0]"},
	} {
		result, err := box.Run(ctx, sandbox.Call{Script: sandbox.Script{Language: trial.language, Source: trial.source}})
		if err != nil {
			row(trial.name, false, "", runtimes.AsError(err).Message)
			if trial.language != sandbox.Python {
				status = exitFailed
			}
			continue
		}
		if trial.language == sandbox.Python && (walls.Landlock == 0 || !walls.Seccomp) {
			result.Output += ", not confined"
		}
		row(trial.name, true, result.Output, "")
	}
	if err := a.written(table.Flush()); err != nil {
		return err
	}
	return status
}
