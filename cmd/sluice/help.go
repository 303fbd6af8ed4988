package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func helpCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "help [COMMAND]",
		Short: "Explain a command",
		Args:  arguments(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, rest, _ := cmd.Root().Find(args) // the root takes any arguments
			if len(rest) > 0 {
				return unknownCommand(topic, rest[0])
			}
			return topic.Help()
		},
	}
}

// printUsage writes the part of a help page below its description.
func printUsage(cmd *cobra.Command) error {
	page := tabwriter.NewWriter(cmd.OutOrStderr(), 0, 0, 3, ' ', 0)
	section := func(title, lines string) {
		if lines != "" {
			fmt.Fprintf(page, "\n%s:\n%s\n", title, strings.TrimSuffix(lines, "\n"))
		}
	}
	if cmd.HasParent() {
		fmt.Fprintf(page, "Usage:\n  %s %s\n", cmd.Parent().Name(), cmd.Use)
	} else {
		fmt.Fprint(page, "Usage:\n  sluice COMMAND [ARGUMENT...]\n  sluice COMMAND --help\n")
	}
	section("Examples", cmd.Example)
	lines := map[string]string{}
	for _, sub := range cmd.Commands() {
		lines[sub.GroupID] += fmt.Sprintf("  %-12s%s\n", sub.Name(), sub.Short)
	}
	for _, group := range cmd.Groups() {
		section(group.Title, lines[group.ID])
	}
	var shared map[string]string
	if cmd.Flags().Lookup("policy") != nil { // the other commands have too few flags to need headings
		shared = sharedFlags()
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden && flag.Name != "help" && cmd.HasParent() {
			lines[cmp.Or(shared[flag.Name], "Flags")] += flagLine(flag)
		}
	})
	for _, title := range []string{"Flags", "Rights", "Limits", "Python", "Temporal"} {
		section(title, lines[title])
	}
	return page.Flush()
}

// sharedFlags gives the heading for each flag that several commands take.
func sharedFlags() map[string]string {
	headings := map[string]string{}
	for title, add := range map[string]func(*cobra.Command){
		"Rights":   new(rightsFlags).addGrants,
		"Limits":   new(rightsFlags).addLimits,
		"Python":   func(cmd *cobra.Command) { addSandboxFlags(cmd) },
		"Temporal": func(cmd *cobra.Command) { new(app).addTemporalFlags(cmd) },
	} {
		var sample cobra.Command
		add(&sample)
		sample.Flags().VisitAll(func(flag *pflag.Flag) { headings[flag.Name] = title })
	}
	return headings
}

func flagLine(flag *pflag.Flag) string {
	value, usage := pflag.UnquoteUsage(flag)
	name := strings.TrimSpace("--" + flag.Name + " " + value)
	if flag.Shorthand != "" {
		name += ", -" + flag.Shorthand
	}
	if !slices.Contains([]string{"", "false", "[]"}, flag.DefValue) {
		usage += " (default: " + flag.DefValue + ")"
	}
	return "  " + name + "\t" + usage + "\n"
}
