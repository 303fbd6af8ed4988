package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// living maps each process that is not a zombie to its parent.
func living() map[string]string {
	parents := map[string]string{}
	stats, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range stats {
		if stat, err := os.ReadFile(path); err == nil {
			if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); fields[0] != "Z" {
				parents[filepath.Base(filepath.Dir(path))] = fields[1]
			}
		}
	}
	return parents
}

func descendants(parents map[string]string, ancestor string) (all []string) {
	for pid, parent := range parents {
		if parent == ancestor {
			all = append(append(all, pid), descendants(parents, pid)...)
		}
	}
	return all
}

func TestNoProcessOutlivesTheHost(t *testing.T) {
	scripts := map[string]string{"spin.js": "console.log('up'); for (;;) {}", "spin.py": "print('up')\nwhile True: pass\nreturn 1"}
	for name, source := range scripts {
		for signal, status := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGKILL: -1} {
			t.Run(name+"/"+signal.String(), func(t *testing.T) {
				path := filepath.Join(t.TempDir(), name)
				must(t, os.WriteFile(path, []byte(source), 0o666))
				cmd := exec.CommandContext(t.Context(), "sluice", "exec", path, "--timeout", "10m")
				stderr, err := cmd.StderrPipe()
				must(t, err)
				must(t, cmd.Start())
				if line, _ := bufio.NewReader(stderr).ReadString('\n'); line != "[Lambda] up\n" {
					t.Fatalf("the lambda did not start: %s", line)
				}
				workers := descendants(living(), strconv.Itoa(cmd.Process.Pid))
				must(t, cmd.Process.Signal(signal))
				if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != status || len(workers) == 0 {
					t.Errorf("it ended with %v, and had the workers %v", cmd.ProcessState, workers)
				}
				deadline := time.Now().Add(20 * time.Second)
				for _, pid := range workers {
					for living()[pid] != "" {
						if time.Sleep(10 * time.Millisecond); time.Now().After(deadline) {
							t.Fatalf("process %s lives on", pid)
						}
					}
				}
			})
		}
	}
}
