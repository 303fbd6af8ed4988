//go:build amd64 || arm64

package walls

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestACompilerHasItsFolderOnlyUntilItIsDone(t *testing.T) {
	const variable = "SLUICE_TEST_CACHES"
	if dir := os.Getenv(variable); dir != "" {
		try := func() {
			for _, folder := range []string{"own", "other"} {
				path := filepath.Join(dir, folder, "entry")
				_, err := os.ReadDir(filepath.Dir(path))
				fmt.Println(folder, err == nil, os.WriteFile(path, []byte("code"), 0o600) == nil)
			}
		}
		if err := RaiseAroundCompile(1<<30, filepath.Join(dir, "own"), try); err != nil {
			fmt.Println(err)
		}
		try()
		os.Exit(0)
	}
	if !Supported().Complete() {
		t.Skip("this kernel has no " + Supported().Missing())
	}
	dir := t.TempDir()
	for _, folder := range []string{"own", "other"} {
		if err := os.Mkdir(filepath.Join(dir, folder), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = []string{variable + "=" + dir, "GORACE=atexit_sleep_ms=0"}
	said, err := child.CombinedOutput()
	if want := "own true true\nother false false\nown false false\nother false false\n"; err != nil || string(said) != want {
		t.Errorf("got %q, %v; want %q", said, err, want)
	}
}
