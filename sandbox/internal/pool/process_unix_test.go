//go:build unix

package pool

import (
	"os"
	"os/exec"
	"testing"
	"time"
)

func TestAGrandchildDoesNotHoldUpTheEnd(t *testing.T) {
	in, out, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	defer out.Close() // which ends cat
	cmd := exec.Command("/bin/sh", "-c", "cat <&3 &")
	cmd.ExtraFiles = []*os.File{in}
	process, err := Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	select {
	case <-process.Done():
	case <-time.After(20 * time.Second):
		t.Error("the process was never reported as ended")
	}
}
