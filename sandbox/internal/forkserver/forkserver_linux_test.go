package forkserver

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/pool"
	"github.com/sluice-run/sluice/sandbox/internal/walls"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

func init() { Hijack() }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSource(t *testing.T, config Config) *Source {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	if !walls.Supported().Complete() {
		t.Skip("this kernel has no " + walls.Supported().Missing())
	}
	var err error
	config.Launcher, err = pool.Self()
	must(t, err)
	config.Memory = 64 << 20
	if config.MaxIdle == 0 {
		config.MaxIdle = time.Minute
	}
	if !config.Unconfined {
		config.Walls = walls.Supported()
	}
	source, err := New(config)
	must(t, err)
	t.Cleanup(source.Close)
	return source
}

func newCall(script string) *wire.Call {
	return &wire.Call{
		Call: runtimes.Call{
			Script: runtimes.Script{Source: script, Name: "test.py"},
			Input:  []byte(`{"tasks":[{"taskId":"a","duration":5}],"meta":{"executionId":"run-1"}}`),
			Dir:    "/",
		},
		Timeout: time.Minute,
		Seed:    []byte("thirty-two bytes of a fixed seed"),
	}
}

// lend gives a call to a new worker.
func lend(t *testing.T, source *Source, call *wire.Call) pool.Worker {
	t.Helper()
	worker, err := source.Acquire(t.Context())
	must(t, err)
	must(t, worker.Conn().SendCall(call))
	return worker
}

// perform runs a call that asks nothing of the host, and returns its end.
func perform(t *testing.T, source *Source, call *wire.Call) (string, wire.Done) {
	t.Helper()
	worker := lend(t, source, call)
	defer worker.Release(true)
	for {
		frame, err := worker.Conn().Receive(wire.Bounds{Parts: 2, Bytes: 1 << 20})
		must(t, err)
		if frame.Kind == wire.KindLog {
			continue
		}
		if frame.Kind != wire.KindDone {
			t.Fatalf("unexpected frame: %s", frame.Text(0))
		}
		var done wire.Done
		must(t, frame.Head(&done))
		return frame.Text(1), done
	}
}

func output(t *testing.T, source *Source, script string) string {
	t.Helper()
	output, done := perform(t, source, newCall(script))
	if done.Error != nil {
		t.Fatal(done.Error)
	}
	return output
}

func serverPID(t *testing.T, source *Source) int {
	t.Helper()
	pid, err := strconv.Atoi(output(t, source, "import os\nreturn os.getppid()"))
	must(t, err)
	return pid
}

// awaitEnd waits until no process of the server's group runs.
func awaitEnd(t *testing.T, server int) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		files, err := filepath.Glob("/proc/[0-9]*/stat")
		must(t, err)
		var left []string
		for _, file := range files {
			stat, _ := os.ReadFile(file)
			fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
			if len(fields) > 2 && fields[0] != "Z" && fields[2] == strconv.Itoa(server) {
				left = append(left, file)
			}
		}
		if len(left) == 0 {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("still running: %v", left)
		}
	}
}

// TestKernelStandsAlone turns the import list off, and uses the modules beneath
// those that go through the broker.
func TestKernelStandsAlone(t *testing.T) {
	source := newSource(t, Config{OpenImports: true})
	dir := t.TempDir()
	file := filepath.Join(dir, "private.txt")
	must(t, os.WriteFile(file, []byte("private"), 0o600))
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	defer listener.Close()
	prelude := fmt.Sprintf("import posix, resource, socket, subprocess, fcntl, sys\nfolder, file, port = %q, %q, %d\n",
		dir, file, listener.Addr().(*net.TCPAddr).Port)

	for name, attempt := range map[string]string{
		"read a file":          `posix.open(file, posix.O_RDONLY)`,
		"write a file":         `posix.open(file, posix.O_WRONLY)`,
		"truncate a file":      `posix.truncate(file, 0)`,
		"make a file":          `posix.open(folder + "/new", posix.O_CREAT)`,
		"remove a file":        `posix.unlink(file)`,
		"list a folder":        `posix.listdir(folder)`,
		"chmod":                `posix.chmod(file, 0o777)`,
		"utime":                `posix.utime(file, (0, 0))`,
		"connect":              `socket.socket().connect(("127.0.0.1", port))`,
		"pair for datagrams":   `socket.socketpair(type=socket.SOCK_DGRAM)`,
		"fork":                 `posix.fork()`,
		"exec":                 `posix.execv(sys.executable, ["python", "-V"])`,
		"subprocess":           `subprocess.run([sys.executable, "-V"])`,
		"signal the server":    `posix.kill(posix.getppid(), 0)`,
		"own a descriptor":     `fcntl.fcntl(0, fcntl.F_SETOWN, posix.getppid())`,
		"limit the server":     `resource.prlimit(posix.getppid(), resource.RLIMIT_NOFILE, (8, 8))`,
		"slow down the server": `posix.setpriority(posix.PRIO_PROCESS, posix.getppid(), 19)`,
		"read the server":      `posix.open(f"/proc/{posix.getppid()}/environ", posix.O_RDONLY)`,
	} {
		t.Run(name, func(t *testing.T) {
			_, done := perform(t, source, newCall(prelude+attempt+"\nreturn 'allowed'"))
			if e := done.Error; e == nil || e.Kind != runtimes.KindDenied || e.Line != 3 ||
				!strings.HasPrefix(e.Message, "PermissionError") || strings.Count(e.Message, "the sandbox refused") != 1 {
				t.Errorf("got %+v, want the kernel's refusal, explained", e)
			}
		})
	}

	info, err := os.Stat(file)
	must(t, err)
	if info.Mode().Perm() != 0o600 || info.Size() == 0 || info.ModTime().Unix() == 0 {
		t.Errorf("the file has changed: %v, %d bytes, %v", info.Mode(), info.Size(), info.ModTime())
	}
	must(t, listener.SetDeadline(time.Now().Add(20*time.Millisecond)))
	if _, err := listener.Accept(); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("the listener was reached: %v", err)
	}
}

func TestCaughtRefusalIsExplained(t *testing.T) {
	got := output(t, newSource(t, Config{OpenImports: true}), "import socket\ntry: socket.socket()\nexcept OSError as e: return str(e)")
	if !strings.Contains(got, "fetch()") {
		t.Errorf("got %q", got)
	}
}

func TestChildHoldsOnlyItsChannel(t *testing.T) {
	source := newSource(t, Config{OpenImports: true})
	other, err := source.Acquire(t.Context())
	must(t, err)
	defer other.Release(false)
	got := output(t, source, `
import posix, stat
found = []
for descriptor in range(256):
    try:
        found.append(stat.filemode(posix.fstat(descriptor).st_mode)[0])
    except OSError:
        pass
return "".join(found)`)
	if got != "cccs" {
		t.Errorf("descriptors = %q, want the null device three times and one socket", got)
	}
}

func TestDeadServerIsReplaced(t *testing.T) {
	source := newSource(t, Config{OpenImports: true})
	server := serverPID(t, source)
	must(t, syscall.Kill(server, syscall.SIGKILL))
	awaitEnd(t, server)
	if next := serverPID(t, source); next == server {
		t.Error("the server is the same")
	}
}

func TestCrashCostsOneCall(t *testing.T) {
	source := newSource(t, Config{OpenImports: true})
	server := serverPID(t, source)
	worker := lend(t, source, newCall("import ctypes\nreturn ctypes.string_at(0)"))
	if _, err := worker.Conn().Receive(wire.Bounds{}); err == nil {
		t.Fatal("the child lives")
	}
	if status := worker.Exit().Status; status != "signal: segmentation fault" {
		t.Errorf("status = %q", status)
	}
	worker.Release(false)
	if next := serverPID(t, source); next != server {
		t.Error("the server was replaced")
	}
}

func TestIdleServerRetires(t *testing.T) {
	source := newSource(t, Config{OpenImports: true, MaxIdle: 20 * time.Millisecond})
	server := serverPID(t, source)
	awaitEnd(t, server)
	if got := output(t, source, "return 'again'"); got != "again" {
		t.Errorf("got %q", got)
	}
}

const spin = "while True: pass\nreturn ''"

func TestCloseEndsWorkersOnLoan(t *testing.T) {
	for _, noFork := range []bool{false, true} {
		source := newSource(t, Config{NoFork: noFork})
		worker := lend(t, source, newCall(spin))
		source.Close()
		if _, err := worker.Conn().Receive(wire.Bounds{}); err == nil {
			t.Error("the worker lives")
		}
		worker.Release(false)
		if _, err := source.Acquire(t.Context()); !errors.Is(err, pool.ErrClosed) {
			t.Errorf("Acquire after Close: %v", err)
		}
	}
}

func TestNothingOutlivesTheHost(t *testing.T) {
	const role = "FORKSERVER_TEST_HOST"
	source := newSource(t, Config{OpenImports: true})
	if os.Getenv(role) != "" {
		server := serverPID(t, source)
		worker := lend(t, source, newCall("print()\n"+spin))
		_, err := worker.Conn().Receive(wire.Bounds{Parts: 2, Bytes: 100})
		must(t, err)
		fmt.Println(server)
		time.Sleep(time.Minute)
		return
	}
	host := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	host.Env = append(os.Environ(), role+"=1")
	stdout, err := host.StdoutPipe()
	must(t, err)
	must(t, host.Start())
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	must(t, host.Process.Kill())
	_ = host.Wait()
	server, err := strconv.Atoi(strings.TrimSpace(line))
	must(t, err)
	awaitEnd(t, server)
}

func TestWithoutWalls(t *testing.T) {
	_, err := New(Config{Walls: walls.Support{Seccomp: true}})
	if e := runtimes.AsError(err); e == nil || e.Kind != runtimes.KindDenied || !strings.Contains(e.Message, "--unconfined-python") {
		t.Errorf("got %v, want a refusal that names the flag", err)
	}
	for _, noFork := range []bool{false, true} {
		source := newSource(t, Config{Unconfined: true, NoFork: noFork})
		for range 2 {
			if got := output(t, source, "import json\nseen = hasattr(json, 'mark')\njson.mark = 1\nreturn seen"); got != "false" {
				t.Errorf("NoFork %v: got %q", noFork, got)
			}
		}
	}
}
