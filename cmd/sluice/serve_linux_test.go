package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestServeGrantsNoFilesAndDrains(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "note.txt"), []byte("private"), 0o666))
	sluice := func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "sluice", args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "SLUICE_HOME="+t.TempDir(), "SLUICE_TOKEN=")
		return cmd
	}
	cmd := sluice("serve", "--listen", "127.0.0.1:0")
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	base := strings.TrimSpace(strings.TrimPrefix(line, "listening on "))
	post := func(path, body string) *http.Response {
		response, err := http.Post(base+path, "application/json", strings.NewReader(body))
		must(t, err)
		return response
	}
	wantIn := func(body io.Reader, want string) {
		if got, _ := io.ReadAll(body); !strings.Contains(string(got), want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
	read := post("/v1/lambda", `{"language": "javascript", "script": "return require('fs').readFileSync('note.txt', 'utf8')"}`)
	defer read.Body.Close()
	wantIn(read.Body, `"kind":"denied"`)

	run := post("/v1/runs", `{"workflow": [{"id": "a", "taskType": "transformer", "lambdaScript": "await new Promise(r => setTimeout(r, 300)); return 'drained'"}]}`)
	defer run.Body.Close()
	events, err := http.Get(base + run.Header.Get("Location") + "/events")
	must(t, err)
	defer events.Body.Close()
	must(t, cmd.Process.Signal(syscall.SIGTERM))
	wantIn(events.Body, `"output":"drained"`)
	must(t, cmd.Wait())
}
