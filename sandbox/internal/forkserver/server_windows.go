package forkserver

import (
	"context"
	"errors"
	"os/exec"

	"github.com/sluice-run/sluice/runtimes/python"
)

// Hijack does nothing on Windows, which has no walls for a launcher to raise.
func Hijack() {}

func launcher(_ string, _ *python.Interpreter, command python.Command) (*exec.Cmd, []byte, error) {
	cmd := exec.Command(command.Args[0], command.Args[1:]...)
	cmd.Env = command.Env
	return cmd, command.Input, nil
}

func startServer(context.Context, Config, *python.Interpreter) (nursery, error) {
	return nil, errors.ErrUnsupported
}
