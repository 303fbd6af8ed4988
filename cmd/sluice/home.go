package main

import (
	"os"
	"path/filepath"
)

// cacheDir returns the folder for what can be made again, or "" if the user has none.
func cacheDir() string {
	if home := os.Getenv("SLUICE_HOME"); home != "" {
		return filepath.Join(home, "cache")
	}
	if dir, err := os.UserCacheDir(); err == nil {
		return filepath.Join(dir, "sluice")
	}
	return ""
}
