package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sluice-run/sluice/cmd/sluice/internal/input"
)

// usageError points from a mistake on the command line to the help.
func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nsee '%s --help'", err, cmd.CommandPath())
}

// arguments accepts from least to most arguments; a most of -1 is no bound.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usageError(cmd, fmt.Errorf("an argument is missing\nusage: %s", cmd.UseLine()))
		case most >= 0 && len(args) > most:
			return usageError(cmd, fmt.Errorf("unexpected argument %q\nusage: %s", args[most], cmd.UseLine()))
		}
		return nil
	}
}

// flagError words the flag parser's errors as the others are.
func flagError(cmd *cobra.Command, err error) error {
	if before := cmd.Flags().Args(); !cmd.HasParent() && len(before) > 0 {
		return unknownCommand(cmd, before[0])
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		err = fmt.Errorf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
	} else if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		value, _ := pflag.UnquoteUsage(bare.GetFlag())
		err = fmt.Errorf("--%s needs a value: %s", bare.GetFlag().Name, value)
	} else if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		typed := "--" + unknown.GetSpecifiedName()
		if letters := unknown.GetSpecifiedShortnames(); letters != "" {
			typed = "-" + letters
		}
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		err = fmt.Errorf("unknown flag %s%s", typed, didYouMean("--", strings.TrimLeft(typed, "-"), names))
	}
	return usageError(cmd, err)
}

func unknownCommand(root *cobra.Command, typed string) error {
	var names []string
	for _, cmd := range root.Commands() {
		names = append(names, cmd.Name())
	}
	hint := didYouMean("", typed, names)
	if input.IsLambda(typed) {
		hint = "\nto run a lambda: sluice exec " + typed
	} else if input.IsWorkflow(typed) {
		hint = "\nto run a workflow: sluice run " + typed
	}
	return usageError(root, fmt.Errorf("unknown command %q%s", typed, hint))
}

// didYouMean returns a further line with the names that are nearest to what was typed, or "".
func didYouMean(dashes, typed string, names []string) string {
	// cobra measures how near names are, but only those of commands.
	var finder cobra.Command
	for _, name := range names {
		finder.AddCommand(&cobra.Command{Use: name, Run: func(*cobra.Command, []string) {}})
	}
	for finder.SuggestionsMinimumDistance = 1; finder.SuggestionsMinimumDistance <= min(len(typed)/2, 2); finder.SuggestionsMinimumDistance++ {
		if near := finder.SuggestionsFor(typed); len(near) > 0 {
			return "\ndid you mean " + dashes + strings.Join(near, " or "+dashes) + "?"
		}
	}
	return ""
}
