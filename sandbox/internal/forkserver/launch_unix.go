//go:build unix

package forkserver

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"syscall"

	"github.com/sluice-run/sluice/sandbox/internal/cpython"
	"github.com/sluice-run/sluice/sandbox/internal/spare"
	"github.com/sluice-run/sluice/sandbox/internal/walls"
)

// A launch is what a launcher reads on standard input, before the interpreter
// reads on. It can be too long for an argument.
type launch struct {
	Whole, Listed []string
}

// launcher returns the command that runs the interpreter behind the walls, and
// what must be written to it first.
func launcher(binary string, interpreter *cpython.Interpreter, command cpython.Command) (*exec.Cmd, []byte, error) {
	var l launch
	l.Whole, l.Listed = interpreter.Readable()
	encoded, err := json.Marshal(l)
	if err != nil {
		return nil, nil, fmt.Errorf("encoding what Python may read: %w", err)
	}
	cmd := exec.Command(binary)
	cmd.Args = append([]string{spare.LauncherName, strconv.Itoa(len(encoded))}, command.Args...)
	cmd.Env, cmd.Dir = command.Env, "/"
	return cmd, append(encoded, command.Input...), nil
}

// Hijack raises the walls and turns this process into Python, if it was started
// as a launcher. It must be called during init, which runs on the thread that
// has the parent-death signal.
func Hijack() {
	if len(os.Args) < 3 || os.Args[0] != spare.LauncherName {
		return
	}
	fmt.Fprintln(os.Stderr, becomePython(os.Args[1], os.Args[2:]))
	os.Exit(1)
}

func becomePython(sizeArg string, args []string) error {
	size, err := strconv.ParseInt(sizeArg, 10, 64)
	if err != nil {
		return err
	}
	var l launch
	if err := json.NewDecoder(io.LimitReader(os.Stdin, size)).Decode(&l); err != nil {
		return fmt.Errorf("reading what Python may read: %w", err)
	}
	if err := walls.CloseInherited(syscall.Stderr + 1); err != nil {
		return err
	}
	if err := walls.RaiseForPython(l.Whole, l.Listed); err != nil {
		return err
	}
	return fmt.Errorf("running %s: %w", args[0], syscall.Exec(args[0], args, os.Environ()))
}
