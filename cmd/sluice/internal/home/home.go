// Package home knows where sluice keeps its state: under $SLUICE_HOME, or else in the user's own folders.
package home

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// Cache returns the folder for what can be made again, or "" if the user has none.
func Cache() string {
	if home := os.Getenv("SLUICE_HOME"); home != "" {
		return filepath.Join(home, "cache")
	}
	if dir, err := os.UserCacheDir(); err == nil {
		return filepath.Join(dir, "sluice")
	}
	return ""
}

// History returns the folder of the store, or "" if the user has no home.
func History() string {
	if home := os.Getenv("SLUICE_HOME"); home != "" {
		return filepath.Join(home, "history")
	}
	state := os.Getenv("XDG_STATE_HOME")
	if home, err := os.UserHomeDir(); err == nil && !filepath.IsAbs(state) {
		switch runtime.GOOS {
		case "windows":
			state = os.Getenv("LocalAppData")
		case "darwin":
			state = filepath.Join(home, "Library", "Application Support")
		default:
			state = filepath.Join(home, ".local", "state")
		}
	}
	if !filepath.IsAbs(state) {
		return ""
	}
	return filepath.Join(state, "sluice", "history")
}

// Blobs returns the folder that a submitter and Temporal workers on one machine share, or "" if the user has no home.
func Blobs() string {
	if history := History(); history != "" {
		return filepath.Join(filepath.Dir(history), "blobs")
	}
	return ""
}

// PruneCaches removes old files of the package and Wasm caches. One that is still needed is made again.
func PruneCaches(before time.Time) (removed int, err error) {
	dir := Cache()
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
