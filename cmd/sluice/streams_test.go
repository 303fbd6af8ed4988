package main

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const reviewDigest = repository + "/testdata/examples/review-digest/workflow"

func TestCtrlCEndsAWaitForStandardInput(t *testing.T) {
	for _, args := range [][]string{{"exec", "unread.js", "-"}, {"run", reviewDigest + ".json", "--pin", "speed=-"}} {
		stdin, typed := io.Pipe()
		defer typed.Close()
		ctx, interrupt := context.WithCancel(t.Context())
		go func() {
			_, _ = io.WriteString(typed, "the start")
			interrupt()
		}()
		a := &app{stdin: stdin, stdout: io.Discard, stderr: io.Discard}
		if status := a.main(ctx, args); status != int(exitInterrupted) {
			t.Errorf("%s: exit status %d", args[0], status)
		}
	}
}

func TestAReaderThatHasGone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no EPIPE")
	}
	reader, unread, err := os.Pipe()
	must(t, err)
	defer unread.Close()
	must(t, reader.Close())
	run := func(stdout, stderr io.Writer, flags ...string) int {
		cmd := exec.CommandContext(t.Context(), "sluice", append([]string{"run", reviewDigest + ".json", "--pins", reviewDigest + ".pins.json"}, flags...)...)
		cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), "SLUICE_HOME="+filepath.Join(t.TempDir(), "home")), stdout, stderr
		_ = cmd.Run() // the status tells
		return cmd.ProcessState.ExitCode()
	}
	var heard strings.Builder
	if status := run(unread, &heard, "--quiet"); status != int(exitUnread) || strings.Contains(heard.String(), "pipe") {
		t.Errorf("without stdout: status %d, and %q", status, &heard)
	}
	if status := run(unread, io.Discard, "--watch"); status != int(exitUnread) {
		t.Errorf("watching without stdout: status %d", status)
	}
	heard.Reset()
	if status := run(&heard, unread); status != 0 || heard.Len() == 0 {
		t.Errorf("without stderr: status %d, and %q", status, &heard)
	}
}
