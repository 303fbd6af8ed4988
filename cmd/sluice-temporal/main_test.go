package main

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts runs the scenarios in testdata with both programs as they are
// shipped. In them, $TEMPORAL is a real server and $NOBODY a closed port.
func TestScripts(t *testing.T) {
	if _, err := exec.LookPath("temporal"); err != nil {
		t.Skip("the temporal command is not on PATH")
	}
	bin := t.TempDir()
	build := exec.Command("go", "build", "-buildvcs=false", "-o", bin, ".", "../sluice")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	address := startServer(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("BIN", bin)
			env.Setenv("PATH", bin+string(filepath.ListSeparator)+env.Getenv("PATH"))
			env.Setenv("SLUICE_HOME", filepath.Join(env.WorkDir, ".sluice"))
			env.Setenv("TEMPORAL", address)
			env.Setenv("AWS_EC2_METADATA_DISABLED", "true")
			env.Setenv("NOBODY", "127.0.0.1:"+freePort(t.Fatal))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"await": await, "tlsproxy": tlsProxy, "s3": s3Server},
	})
}

// await waits for a file to exist.
func await(ts *testscript.TestScript, _ bool, args []string) {
	if !eventually(func() bool { _, err := os.Stat(ts.MkAbs(args[0])); return err == nil }) {
		ts.Fatalf("%s did not appear", args[0])
	}
}

func eventually(holds func() bool) bool {
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(100 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

func freePort(fatal func(...any)) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		fatal(err)
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func startServer(t *testing.T) string {
	port := freePort(t.Fatal)
	server := exec.CommandContext(t.Context(), "temporal", "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", port)
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	address := "127.0.0.1:" + port
	if !eventually(func() bool {
		return exec.Command("temporal", "operator", "namespace", "describe", "--namespace", "default", "--address", address).Run() == nil
	}) {
		t.Fatal("the server did not start")
	}
	return address
}

func TestSluiceLinksNeitherTemporalNorCloudStorage(t *testing.T) {
	output, err := exec.Command("go", "list", "-deps", "../sluice").Output()
	if err != nil {
		t.Fatal(err)
	}
	for name := range strings.FieldsSeq(string(output)) {
		if strings.HasPrefix(name, "go.temporal.io/") || strings.HasPrefix(name, "gocloud.dev") {
			t.Errorf("sluice links %s", name)
		}
	}
}
