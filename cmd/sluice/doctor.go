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

// trialModule is the least WASI command that prints something, a section to a line.
const trialModule = "\x00asm\x01\x00\x00\x00" +
	"\x01\x0c\x02\x60\x04\x7f\x7f\x7f\x7f\x01\x7f\x60\x00\x00" + // the types of fd_write and _start
	"\x02\x23\x01\x16wasi_snapshot_preview1\x08fd_write\x00\x00" +
	"\x03\x02\x01\x01" + // one function
	"\x05\x03\x01\x00\x01" + // one page of memory
	"\x07\x13\x02\x06memory\x02\x00\x06_start\x00\x01" +
	"\x0a\x0f\x01\x0d\x00\x41\x01\x41\x00\x41\x01\x41\x00\x10\x00\x1a\x0b" + // fd_write(1, 0, 1, 0)
	"\x0b\x26\x01\x00\x41\x00\x0b\x20\x08\x00\x00\x00\x18\x00\x00\x00WASI preview 1 in wazero" // where the text is, its length, itself

func (a *app) doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Say which walls stand on this machine, and which languages run",
		Long: `Say which walls stand on this machine, and try a lambda in each language.

The exit status is 1 if JavaScript, TypeScript or WebAssembly cannot run.
A missing wall or a missing Python is reported, and leaves it 0.`,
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
		"it takes Linux 5.13 or later with Landlock enabled, and the right to call it; Python is refused without it")
	row("seccomp", walls.Seccomp, "a worker has only the system calls on an allowlist",
		"it takes Linux on amd64 or arm64, and the right to call seccomp; Python is refused without it")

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
		{"WebAssembly", sandbox.Wasm, trialModule},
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
