package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// nobody is the user that the tests become when they run as root.
const nobody = 65534

// An account runs sluice as one user, in a folder that the user owns.
type account struct {
	t          *testing.T
	dir        string
	credential *syscall.Credential // nil for the user who runs the tests
}

func ownAccount(t *testing.T) *account { return &account{t: t, dir: t.TempDir()} }

func rootAccount(t *testing.T) *account {
	if os.Geteuid() != 0 {
		t.Skip("the tests do not run as root")
	}
	return ownAccount(t)
}

func ordinaryAccount(t *testing.T) *account {
	a := ownAccount(t)
	if os.Geteuid() != 0 {
		return a
	}
	a.credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	err := errors.Join(os.Chmod(filepath.Dir(a.dir), 0o711), os.Chown(a.dir, nobody, nobody))
	if err == nil {
		err = a.command("version").Run()
	}
	if err != nil {
		t.Skipf("root cannot run this test as the user %d: %v", nobody, err)
	}
	return a
}

func (a *account) write(name, text string) {
	path := filepath.Join(a.dir, name)
	must(a.t, os.WriteFile(path, []byte(text), 0o600))
	if a.credential != nil {
		must(a.t, os.Chown(path, nobody, nobody))
	}
}

// command starts this binary by way of /proc, since its folder is closed to other users.
func (a *account) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(a.t.Context(), "/proc/self/exe", args...)
	cmd.Args[0], cmd.Dir = "sluice", a.dir
	cmd.Env = append(os.Environ(), "HOME="+a.dir, "SLUICE_HOME="+filepath.Join(a.dir, ".sluice"))
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: a.credential}
	return cmd
}

// A transcript is what a command printed, and its exit status.
type transcript struct {
	stdout, stderr string
	status         int
}

func (a *account) run(args ...string) transcript {
	return a.transcribe(a.command(args...), (*exec.Cmd).Run)
}

func (a *account) transcribe(cmd *exec.Cmd, run func(*exec.Cmd) error) transcript {
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := run(cmd); cmd.ProcessState == nil {
		a.t.Fatal(err)
	}
	return transcript{strings.TrimSpace(stdout.String()), stderr.String(), cmd.ProcessState.ExitCode()}
}

func TestAReadOnlyHomeStopsOnlyTheHistory(t *testing.T) {
	t.Parallel()
	a := ordinaryAccount(t)
	a.write("small.json", `{"tasks": [{"id": "a", "taskType": "transformer", "lambdaScript": "return 'small'"}]}`)
	a.write("trial.wasm", trialModule)
	if got := a.run("run", "small.json"); got.status != 0 {
		t.Fatalf("with a home that can be written: %+v", got)
	}
	chmod := func(mode fs.FileMode) {
		must(t, filepath.WalkDir(filepath.Join(a.dir, ".sluice"), func(path string, _ fs.DirEntry, err error) error {
			return errors.Join(err, os.Chmod(path, mode))
		}))
	}
	chmod(0o500)
	defer chmod(0o700)

	got := a.run("run", "small.json")
	if got.status != 2 || got.stdout != "" || !strings.Contains(got.stderr, "history in "+a.dir) || !strings.Contains(got.stderr, "--no-history") {
		t.Errorf("with history: %+v", got)
	}
	if got := a.run("run", "small.json", "--no-history"); got.status != 0 || got.stdout != "small" {
		t.Errorf("without history: %+v", got)
	}
	if got := a.run("exec", "trial.wasm"); got.status != 0 {
		t.Errorf("a module that cannot be cached: %+v", got)
	}
}

// As under sudo. Root may enter any folder, and its workers, with no capabilities, may not.
func TestRootRunsWasmInAnotherUsersHome(t *testing.T) {
	t.Parallel()
	a := rootAccount(t)
	a.write("trial.wasm", trialModule)
	if err := errors.Join(os.Chmod(a.dir, 0o700), os.Chown(a.dir, nobody, nobody)); err != nil {
		t.Skipf("root cannot give a folder to the user %d: %v", nobody, err)
	}
	if got := a.run("exec", "trial.wasm"); got.status != 0 {
		t.Errorf("%+v", got)
	}
}
