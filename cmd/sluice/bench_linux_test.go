package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"
)

type benchTask struct {
	ID           string   `json:"id"`
	Type         string   `json:"taskType"`
	Script       string   `json:"lambdaScript"`
	Dependencies []string `json:"dependencies,omitempty"`
}

// graphOf returns count tasks, each after the one before if chained, and then one that needs the ends.
func graphOf(count int, chained bool, script, last string) []benchTask {
	tasks := make([]benchTask, count, count+1)
	end := benchTask{ID: "end", Type: "transformer", Script: last}
	for i := range tasks {
		tasks[i] = benchTask{ID: fmt.Sprint("t", i), Type: "transformer", Script: script}
		if chained && i > 0 {
			tasks[i].Dependencies = []string{tasks[i-1].ID}
		}
		if !chained || i == count-1 {
			end.Dependencies = append(end.Dependencies, tasks[i].ID)
		}
	}
	return append(tasks, end)
}

// benchRun times the whole command, and reports the peak resident size of its largest process.
func benchRun(b *testing.B, tasks []benchTask, want string, prefix []string, flags ...string) {
	path := filepath.Join(b.TempDir(), "workflow.json")
	data, err := json.Marshal(tasks)
	if err == nil {
		err = os.WriteFile(path, data, 0o666)
	}
	if err != nil {
		b.Fatal(err)
	}
	args := append(append(prefix, "sluice", "run", path, "--no-cache", "--no-history", "--quiet"), flags...)
	// A child starts out with this process's peak, so bring that down.
	debug.FreeOSMemory()
	if err := os.WriteFile("/proc/self/clear_refs", []byte("5"), 0); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		cmd := exec.Command(args[0], args[1:]...)
		if output, err := cmd.CombinedOutput(); err != nil || strings.TrimSpace(string(output)) != want {
			b.Fatalf("got %.300s, %v; want %s", output, err, want)
		}
		b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MiB")
	}
}

func BenchmarkGrowth(b *testing.B) {
	const count = "return String(Number(tasks[0]?.transformerOutput ?? 0) + 1)"
	for _, n := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint("chain-", n), func(b *testing.B) { benchRun(b, graphOf(n, true, count, count), fmt.Sprint(n+1), nil) })
		b.Run(fmt.Sprint("fan-in-", n), func(b *testing.B) { benchRun(b, graphOf(n, false, count, "return tasks.length"), fmt.Sprint(n), nil) })
	}
	for _, megabytes := range []int{1, 10, 50} {
		pass := fmt.Sprintf("return tasks[0]?.transformerOutput ?? 'x'.repeat(%de6)", megabytes)
		b.Run(fmt.Sprintf("chain-20-of-%dMB", megabytes), func(b *testing.B) {
			benchRun(b, graphOf(20, true, pass, "return tasks[0].transformerOutput.length / 1e6"), fmt.Sprint(megabytes), nil)
		})
	}
}

func BenchmarkBusyLambdas(b *testing.B) {
	const busy = "let x = 1; for (let i = 0; i < 5e5; i++) x = (x * 31 + i) % 1000003; return x"
	if _, err := exec.LookPath("taskset"); err != nil {
		b.Skip("taskset is not installed")
	}
	for _, cores := range []string{"0", "0,1"} {
		b.Run("cores-"+cores, func(b *testing.B) {
			benchRun(b, graphOf(32, false, busy, "return tasks.length"), "32", []string{"taskset", "-c", cores})
		})
	}
}

// BenchmarkWaitingLambdas has 200 lambdas wait a second each for a fetch.
func BenchmarkWaitingLambdas(b *testing.B) {
	server := newLoopback()
	defer server.Close()
	wait := fmt.Sprintf("return (await fetch('%s/slow?ms=1000')).status", server.URL)
	benchRun(b, graphOf(200, false, wait, "return tasks.length"), "200", nil, "--parallel", "200", "--allow-net", "127.0.0.1")
}
