package main

import (
	"context"
	"io"
	"testing"
)

func TestCtrlCEndsAWaitForStandardInput(t *testing.T) {
	stdin, typed := io.Pipe()
	defer typed.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		_, _ = io.WriteString(typed, "the start")
		interrupt()
	}()
	a := &app{stdin: stdin, stdout: io.Discard, stderr: io.Discard}
	if status := a.main(ctx, []string{"exec", "unread.js", "-"}); status != int(exitInterrupted) {
		t.Errorf("exit status %d", status)
	}
}
