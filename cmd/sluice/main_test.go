package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this test binary on PATH as "sluice".
func TestMain(m *testing.M) {
	// The race detector otherwise sleeps for a second as each process exits.
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	testscript.Main(m, map[string]func(){"sluice": main})
}

// TestScripts runs the scenarios in testdata/script. In them, $EXAMPLES is the
// folder of example workflows, $HOST a loopback server, and "exits N sluice …"
// is an exec that expects that status. [packages] holds after "make packages",
// and [race] under the race detector.
func TestScripts(t *testing.T) {
	examples, err := filepath.Abs("../../testdata/examples")
	if err != nil {
		t.Fatal(err)
	}
	builds := goCache(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			server := newLoopback()
			env.Defer(server.Close)
			env.Setenv("HOST", server.Listener.Addr().String())
			env.Setenv("EXAMPLES", examples)
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("SLUICE_HOME", filepath.Join(env.WorkDir, ".sluice"))
			env.Setenv("GOCACHE", builds)
			env.Setenv("TZ", "UTC")
			env.Values[watchedKey{}] = new(watched)
			env.Setenv("GORACE", os.Getenv("GORACE"))
			return nil
		},
		Condition: func(name string) (bool, error) {
			switch name {
			case "packages":
				_, err := os.Stat(filepath.Join(examples, "docx", "node_modules"))
				return err == nil, nil
			case "race":
				return detectsRaces(), nil
			}
			return false, errors.New("unknown condition " + name)
		},
		Cmds: watchCommands(map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "capped": capped, "generate": generate}),
	})
}

// goCache returns the user's build cache, without which a build under another HOME starts from nothing.
func goCache(t *testing.T) string {
	path, err := exec.Command("go", "env", "GOCACHE").Output()
	must(t, err)
	return strings.TrimSpace(string(path))
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM [ARG...]")
	}
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}
