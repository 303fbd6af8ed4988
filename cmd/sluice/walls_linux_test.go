package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/sandbox"
)

func TestTheWallsHoldForEveryUser(t *testing.T) {
	t.Parallel()
	for name, open := range map[string]func(*testing.T) *account{"root": rootAccount, "an ordinary user": ordinaryAccount} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testWalls(t, open(t), (*exec.Cmd).Run)
		})
	}
}

func needWalls(t *testing.T) {
	if walls := sandbox.KernelWalls(); walls.Landlock == 0 || !walls.Seccomp {
		t.Skip("this kernel lacks Landlock or seccomp")
	}
}

// needPython skips a test where the account has no interpreter, as when it is in root's home.
func (a *account) needPython() {
	if got := a.run("doctor"); strings.Contains(got.stdout, "Python was not found") {
		a.t.Skip("this user has no python3")
	}
}

// testWalls runs a lambda of each language. The last goes around the broker to
// the kernel, and then waits in a fetch while the test looks at all their processes.
func testWalls(t *testing.T, a *account, run func(*exec.Cmd) error) {
	needWalls(t)
	a.needPython()
	attempts, err := os.ReadFile("testdata/attempts.py")
	must(t, err)
	a.write("attempts.py", string(attempts))
	a.write("trial.wasm", trialModule)
	a.write("private.txt", "private")
	private, err := os.OpenFile(filepath.Join(a.dir, "private.txt"), os.O_RDWR, 0)
	must(t, err)
	defer private.Close()

	seen := make(chan int, 1)
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		workers := workersIn(a.dir)
		for _, worker := range workers {
			checkConfined(t, worker, private.Name())
		}
		seen <- len(workers)
	}))
	defer server.Close()
	a.write("flow.json", fmt.Sprintf(`{"tasks": [
		{"id": "a", "taskType": "transformer", "lambdaFile": "trial.wasm"},
		{"id": "b", "taskType": "transformer", "lambdaScript": "return '%s %s'", "dependencies": ["a"]},
		{"id": "c", "taskType": "transformer", "lambdaFile": "attempts.py", "dependencies": ["b"]}]}`, server.URL, private.Name()))

	cmd := a.command("run", "flow.json", "--no-history", "--allow-net", server.Listener.Addr().String(),
		"--allow-module", "posix", "--allow-module", "resource")
	// A shell hands descriptors down like this, after "exec 9<>file".
	cmd.ExtraFiles = make([]*os.File, 300)
	cmd.ExtraFiles[6], cmd.ExtraFiles[299] = private, private
	if got := a.transcribe(cmd, run); got.status != 0 || got.stdout != "worked: read the library" || strings.Contains(got.stderr, "warning") {
		t.Fatalf("%+v", got)
	}
	if count := <-seen; count < 4 {
		t.Errorf("saw %d processes, want two workers, Python's server and its child", count)
	}
}

// workersIn returns the entries in /proc of all that descends from the sluice that runs in dir.
func workersIn(dir string) (workers []string) {
	children := map[string][]string{}
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		status, _ := os.ReadFile(process + "/status")
		if parent := regexp.MustCompile(`PPid:\t(\d+)`).FindSubmatch(status); parent != nil {
			children["/proc/"+string(parent[1])] = append(children["/proc/"+string(parent[1])], process)
		}
	}
	for _, host := range children["/proc/"+strconv.Itoa(os.Getpid())] {
		if environ, _ := os.ReadFile(host + "/environ"); strings.Contains(string(environ), "HOME="+dir+"\x00") {
			workers = children[host]
		}
	}
	for i := 0; i < len(workers); i++ {
		workers = append(workers, children[workers[i]]...)
	}
	return workers
}

// checkConfined passes over what ends while it looks.
func checkConfined(t *testing.T, process, inherited string) {
	name, _ := os.ReadFile(process + "/cmdline")
	threads, _ := filepath.Glob(process + "/task/*/status")
	for _, thread := range threads {
		status, err := os.ReadFile(thread)
		for _, want := range []string{"NoNewPrivs:\t1", "Seccomp:\t2", "CapPrm:\t0000000000000000", "CapEff:\t0000000000000000"} {
			if err == nil && !strings.Contains(string(status), want) {
				t.Errorf("a thread of %.30q lacks %q", name, want)
			}
		}
	}
	descriptors, _ := filepath.Glob(process + "/fd/*")
	for _, descriptor := range descriptors {
		if target, _ := os.Readlink(descriptor); target == inherited {
			t.Errorf("%.30q has the host's file as %s", name, descriptor)
		}
	}
	if environ, _ := os.ReadFile(process + "/environ"); strings.Contains(string(environ), "HOME=") {
		t.Errorf("%.30q has the host's environment", name)
	}
	if limits, _ := os.ReadFile(process + "/limits"); len(limits) > 0 && !regexp.MustCompile(`core file size +[01] +[01] (?s:.*)open files +(64|256) `).Match(limits) {
		t.Errorf("%.30q has the limits\n%s", name, limits)
	}
}
