package main

import (
	_ "embed"
	"io"

	"github.com/spf13/cobra"
)

var (
	//go:embed types/sluice.d.ts
	typeScriptTypes string
	//go:embed types/sluice.pyi
	pythonTypes string
)

func (a *app) typesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "types",
		Short:   "Print the types of a lambda's input, for editors",
		Example: "  sluice types > sluice.d.ts\n  sluice types --python > sluice.pyi",
		Args:    arguments(0, 0),
	}
	python := cmd.Flags().Bool("python", false, "print a Python stub in place of TypeScript declarations")
	cmd.RunE = func(*cobra.Command, []string) error {
		types := typeScriptTypes
		if *python {
			types = pythonTypes
		}
		_, err := io.WriteString(a.stdout, types)
		return a.written(err)
	}
	return cmd
}
