//go:build amd64 || arm64

package walls

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// TestEachWallStandsAlone runs this test again in a child that raises walls
// around itself and then tries its luck, with no first wall in the way.
func TestEachWallStandsAlone(t *testing.T) {
	if wall := os.Getenv("SLUICE_TEST_WALL"); wall != "" {
		tryBehind(wall, os.Getenv("SLUICE_TEST_FILE"), os.Getenv("SLUICE_TEST_LISTENER"))
	}
	if !Supported().Complete() {
		t.Skipf("this kernel has no %s", Supported().Missing())
	}
	file := filepath.Join(t.TempDir(), "secret")
	if err := os.WriteFile(file, []byte("secret"), 0o600); err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	for wall, want := range map[string]string{
		"none":     "read create chmod connect spawn signal prlimit allocate share",
		"landlock": "chmod prlimit allocate share",
		"seccomp":  "allocate",
		"all":      "",
	} {
		if wall == "landlock" && Supported().Landlock < 6 { // sockets came in 4, and signals in 6
			continue
		}
		cmd := exec.Command(os.Args[0], "-test.run=^TestEachWallStandsAlone$")
		cmd.Env = append(os.Environ(), "SLUICE_TEST_WALL="+wall, "SLUICE_TEST_FILE="+file, "SLUICE_TEST_LISTENER="+listener.Addr().String())
		output, err := cmd.CombinedOutput()
		if got := strings.TrimSpace(string(output)); err != nil || got != "worked:"+strings.TrimRight(" "+want, " ") {
			t.Errorf("behind %s: %q (%v), want %q", wall, got, err, want)
		}
	}
}

func tryBehind(wall, file, listener string) {
	parent := os.Getppid()
	var err error
	switch wall {
	case "landlock":
		err = errors.Join(dropPrivileges(), profile{}.restrictPaths())
	case "seccomp":
		err = errors.Join(dropPrivileges(), workerCalls().load())
	case "all":
		err = RaiseForWorker(16 << 20)
	}
	if err != nil {
		panic(err)
	}
	fmt.Print("worked:")
	try := func(name string, err error) {
		if err == nil {
			fmt.Print(" ", name)
		}
	}
	_, err = os.ReadFile(file)
	try("read", err)
	try("create", os.WriteFile(file+".new", nil, 0o600))
	try("chmod", os.Chmod(file, 0o600))
	_, err = net.Dial("tcp", listener)
	try("connect", err)
	try("spawn", exec.Command("/bin/sh", "-c", ":").Run())
	try("signal", unix.Kill(parent, 0))
	try("prlimit", unix.Prlimit(parent, unix.RLIMIT_CORE, nil, new(unix.Rlimit)))
	_, err = unix.Mmap(-1, 0, 1<<30, unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	try("allocate", err)
	_, err = unix.Mmap(-1, 0, 4096, unix.PROT_WRITE, unix.MAP_SHARED|unix.MAP_ANONYMOUS)
	try("share", err)
	unix.Exit(0)
}
