package wasm

import (
	"bytes"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/tetratelabs/wazero"
)

const (
	sumSuffix = ".sum"
	// abandonedAfter is the age at which a half-written entry has no writer any more.
	abandonedAfter = time.Hour
)

// A cache is wazero's folder of native code, with a checksum beside each entry.
// wazero's own covers the code, and not the counts and offsets around it.
type cache struct {
	dir      string
	compiled wazero.CompilationCache
	sound    map[string]bool
}

// openCache removes the entries that are damaged, and fails if one must stay.
func openCache(dir string) (*cache, error) {
	if dir == "" {
		return nil, fs.ErrNotExist
	}
	c := &cache{dir: dir, sound: map[string]bool{}}
	err := c.eachEntry(func(path string) error {
		want, _ := os.ReadFile(path + sumSuffix) // none matches nothing
		if got, err := checksum(path); err == nil && bytes.Equal(got, want) {
			c.sound[path] = true
			return nil
		}
		return os.RemoveAll(path)
	})
	if err == nil {
		c.compiled, err = wazero.NewCompilationCacheWithDir(dir)
	}
	return c, err
}

// seal writes the checksum of each new entry. One that is left without is compiled again.
func (c *cache) seal() {
	_ = c.eachEntry(func(path string) error {
		if c.sound[path] {
			return nil
		}
		sum, err := checksum(path)
		if err != nil {
			return err
		}
		return os.WriteFile(path+sumSuffix, sum, 0o600)
	})
}

// eachEntry also clears away what a killed process left half written.
func (c *cache) eachEntry(visit func(path string) error) error {
	return filepath.WalkDir(c.dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil, entry.IsDir():
			return err
		case filepath.Ext(path) == ".tmp":
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
				_ = os.Remove(path) // it harms nothing where it stays
			}
		case filepath.Ext(path) != sumSuffix:
			return visit(path)
		}
		return nil
	})
}

func checksum(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sum := crc32.NewIEEE()
	_, err = io.Copy(sum, file)
	return sum.Sum(nil), err
}
