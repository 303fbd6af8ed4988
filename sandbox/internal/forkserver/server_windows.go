package forkserver

import (
	"context"
	"errors"
	"os/exec"

	"github.com/sluice-run/sluice/sandbox/internal/cpython"
)

// Hijack does nothing on Windows, which has no walls for a launcher to raise.
func Hijack() {}

func launcher(_ string, _ *cpython.Interpreter, command cpython.Command) (*exec.Cmd, []byte, error) {
	cmd := exec.Command(command.Args[0], command.Args[1:]...)
	cmd.Env = command.Env
	return cmd, command.Input, nil
}

func startServer(context.Context, Config, *cpython.Interpreter) (nursery, error) {
	return nil, errors.ErrUnsupported
}
