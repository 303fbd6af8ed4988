package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sluice-run/sluice/cmd/sluice/internal/home"
	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
)

const day = 24 * time.Hour

func (a *app) pruneCommand() *cobra.Command {
	var age time.Duration
	cmd := &cobra.Command{
		Use:   "prune --older-than AGE",
		Short: "Remove old runs, and old entries of the caches",
		Long: `Remove the runs that ended more than AGE ago, with their records and cached results,
and the packed npm packages and compiled Wasm that were made that long ago.`,
		Example: `  sluice prune --older-than 30d
  sluice prune --older-than 0s`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("older-than") {
				return usageError(cmd, errors.New("prune needs --older-than AGE, such as 30d"))
			}
			return a.prune(cmd.Context(), time.Now().Add(-age))
		},
	}
	addFlag(cmd, &age, "older-than", parseAge, "remove what is older than `AGE`, such as 30d, 2w or 12h")
	return cmd
}

// parseAge reads a duration, which may also be in days or weeks.
func parseAge(text string) (time.Duration, error) {
	age, err := time.ParseDuration(text)
	for suffix, unit := range map[string]time.Duration{"d": day, "w": 7 * day} {
		if number, found := strings.CutSuffix(text, suffix); found {
			var count uint64
			count, err = strconv.ParseUint(number, 10, 13) // more weeks would overflow
			age = time.Duration(count) * unit
		}
	}
	if err != nil || age < 0 {
		return 0, fmt.Errorf("%q is not an age such as 30d, 2w or 12h", text)
	}
	return age, nil
}

func (a *app) prune(ctx context.Context, before time.Time) error {
	history, err := a.openStore()
	if err != nil {
		return err
	}
	defer history.Close()
	pruned, err := history.Prune(ctx, before)
	if err != nil {
		return err
	}
	files, err := home.PruneCaches(before)
	return errors.Join(err, a.printOutput(fmt.Sprintf("removed %s and %s", render.Count(pruned.Runs, "run"), render.Count(files, "cache file"))))
}
