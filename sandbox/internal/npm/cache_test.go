package npm

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

type disk struct{}

func (disk) Read(path string) ([]byte, error) { return os.ReadFile(path) }

func (disk) Find(path string) (string, bool) {
	info, err := os.Stat(path)
	if err != nil {
		return "", false
	}
	return path, info.IsDir()
}

func TestCacheKeepsAPackUntilItWouldDiffer(t *testing.T) {
	root, dir := t.TempDir(), filepath.Join(t.TempDir(), "packs")
	write := func(path, text string) {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
		for stampOf(path).recent() {
			time.Sleep(10 * time.Millisecond)
		}
	}
	entry, worker := filepath.Join(root, "index.js"), filepath.Join(t.TempDir(), "worker")
	write(entry, "./part ")
	write(filepath.Join(root, "part", "index.js"), "one")
	write(worker, "first")

	// Each step has a new Cache, as a new process would.
	step := func(what, dir, want string, wantMade bool) {
		t.Helper()
		made := false
		lower := func(_ context.Context, _ string, text []byte) (Lowered, error) {
			made = true
			return Lowered{Requires: strings.Fields(string(text))}, nil
		}
		pack, err := NewCache(dir, worker).Pack(t.Context(), disk{}, lower, root, entry)
		if err != nil {
			t.Fatalf("%s: %v", what, err)
		}
		if string(pack.Code) != want || made != wantMade {
			t.Errorf("%s: got %q, made anew: %v; want %q, %v", what, pack.Code, made, want, wantMade)
		}
	}
	step("cold", dir, "./part one", true)
	step("warm", dir, "./part one", false)
	write(filepath.Join(root, "part", "index.js"), "two")
	step("a change of the same size", dir, "./part two", true)
	write(filepath.Join(root, "part.js"), "three")
	step("a new file that wins", dir, "./part three", true)
	write(worker, "second")
	step("another version of sluice", dir, "./part three", true)

	kept, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(kept) != 1 {
		t.Fatalf("the cache holds %v, want one file", kept)
	}
	if info, err := os.Stat(kept[0]); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the pack is not private: %v, %v", info, err)
	}
	data, _ := os.ReadFile(kept[0])
	write(kept[0], strings.Replace(string(data), "part three", "part thref", 1))
	step("damaged", dir, "./part three", true)
	step("mended", dir, "./part three", false)
	write(kept[0], "")
	step("emptied", dir, "./part three", true)
	step("unwritable", filepath.Join(worker, "packs"), "./part three", true)
}
