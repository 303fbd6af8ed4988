package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

const day = 24 * time.Hour

func (a *app) pruneCommand() *cobra.Command {
	var olderThan string
	cmd := &cobra.Command{
		Use:   "prune --older-than AGE",
		Short: "Remove old runs, and old entries of the caches",
		Long: `Remove the runs that ended more than AGE ago, with their records and cached results,
and the packed npm packages and compiled Wasm that were made that long ago.`,
		Example: `  sluice prune --older-than 30d
  sluice prune --older-than 0s`,
		Args: arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			age, err := parseAge(olderThan)
			if err != nil {
				return usageError(cmd, err)
			}
			return a.prune(cmd.Context(), time.Now().Add(-age))
		},
	}
	cmd.Flags().StringVar(&olderThan, "older-than", "", "the `AGE` from which things go, such as 30d, 2w or 12h")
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
		return 0, fmt.Errorf("--older-than takes an age such as 30d, 2w or 12h, not %q", text)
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
	files, err := pruneCaches(cacheDir(), before)
	return errors.Join(err, a.printOutput(fmt.Sprintf("removed %s and %s", counted(pruned.Runs, "run"), counted(files, "cache file"))))
}

// pruneCaches removes old files of the package and Wasm caches. One that is still needed is made again.
func pruneCaches(dir string, before time.Time) (removed int, err error) {
	if dir == "" {
		return 0, nil
	}
	visit := func(path string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		if err == nil && info.Mode().IsRegular() && info.ModTime().Before(before) {
			if err = os.Remove(path); err == nil {
				removed++
			}
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("pruning the cache: %w", err)
		}
		return nil
	}
	err = errors.Join(filepath.WalkDir(filepath.Join(dir, "packages"), visit), filepath.WalkDir(filepath.Join(dir, "wasm"), visit))
	return removed, err
}
