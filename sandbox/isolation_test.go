package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/sluice-run/sluice/policies"
)

func needPython(t testing.TB) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
}

// Each lambda looks for marks, leaves them, and sees that they took. Run again
// by the same worker, from the same compiled code, it must find none.
func TestOneCallSeesNothingOfAnother(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/isolation")); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(filepath.Join(dir, "node_modules"), os.DirFS("testdata/isolation/packages")); err != nil {
		t.Fatal(err)
	}
	policy := policies.Default(dir).AllowModule("counter")
	for language, name := range map[Language]string{JavaScript: "marks.js", TypeScript: "marks.js", Python: "marks.py"} {
		t.Run(string(language), func(t *testing.T) {
			call := Call{Input: Texts("given"), Policy: policy, Dir: dir}
			if language == Python {
				needPython(t)
				call.Policy = policies.Default(dir)
			}
			var err error
			if call.Script, err = ReadScript(filepath.Join(dir, name), policy); err != nil {
				t.Fatal(err)
			}
			call.Script.Language = language
			box := newBox(t, Options{MaxWorkers: 1, UnconfinedPython: true})
			for range 4 {
				if logs := wantOutput(t, box, call, "found: ; did not take: ").Logs; language != Python && fmt.Sprint(logs) != "[[Lambda] default: 1]" {
					t.Errorf("console.count: %q", logs)
				}
			}
		})
	}

	t.Run("wasm", func(t *testing.T) {
		const (
			trapIf     = "\x04\x40\x00\x0b"
			firstPage  = "\x41\x00"
			secondPage = "\x41\x80\x80\x04"
		)
		mark := func(address string) string {
			return address + "\x28\x02\x00" + trapIf + address + "\x41\x01\x36\x02\x00" + address + "\x28\x02\x00\x45" + trapIf
		}
		growFromOnePage := "\x41\x01\x40\x00\x41\x01\x47" + trapIf
		box := newBox(t, Options{MaxWorkers: 1})
		for range 4 {
			wantOutput(t, box, command(1, mark(firstPage)+growFromOnePage+mark(secondPage)), "")
		}
		wantFailure(t, box, command(1, mark(firstPage)+mark(firstPage)), KindException, "unreachable") // it would find one
	})
}
