package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// children lists the processes that this one started.
func children(t testing.TB) []int { return childrenOf(t, os.Getpid()) }

func childrenOf(t testing.TB, parent int) (pids []int) {
	entries, err := os.ReadDir("/proc")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if fields := statOf(pid); fields != nil && fields[1] == strconv.Itoa(parent) {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}

// statOf returns what follows a process's name: its state, its parent and so on. It is nil once the process is gone.
func statOf(pid int) []string {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return nil
	}
	return strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("never: %s", what)
		}
	}
}

func killChildren(t testing.TB) (killed []int) {
	killed = children(t)
	for _, pid := range killed {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
	return killed
}

func TestEveryThreadOfAWorkerIsConfined(t *testing.T) {
	if !kernelSupport().Complete() {
		t.Skipf("this kernel has no %s", kernelSupport().Missing())
	}
	wantOutput(t, newBox(t, Options{}), js("return 1"), "1")
	workers := children(t)
	if len(workers) != 1 {
		t.Fatalf("workers: %v", workers)
	}
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/status", workers[0]))
	if len(threads) < 2 {
		t.Fatalf("threads: %v", threads)
	}
	for _, path := range threads {
		status, _ := os.ReadFile(path)
		for _, want := range []string{"NoNewPrivs:\t1", "Seccomp:\t2", "CapPrm:\t0000000000000000", "CapEff:\t0000000000000000"} {
			if !strings.Contains(string(status), want) {
				t.Errorf("%s lacks %q", path, want)
			}
		}
	}
	if environ, err := os.ReadFile(fmt.Sprintf("/proc/%d/environ", workers[0])); err != nil || len(environ) > 0 {
		t.Errorf("its environment: %q, %v", environ, err)
	}
}

func TestAKilledWorkerCostsOneCallAtMost(t *testing.T) {
	box := newBox(t, Options{})
	call := js("console.log('now'); for (;;) {}")
	call.OnLog = func(Log) { killChildren(t) }
	wantFailure(t, box, call, KindInternal, "signal: killed")
	wantOutput(t, box, js("return 'next'"), "next")

	// A call that is sent while its worker is still dying is the one call that it costs.
	for _, pid := range killChildren(t) {
		eventually(t, "the idle worker is reaped", func() bool { return statOf(pid) == nil })
	}
	wantOutput(t, box, js("return 'again'"), "again")
}

func TestWorkersRetireAndCloseLeavesNone(t *testing.T) {
	box := newBox(t, Options{IdleTimeout: 50 * time.Millisecond})
	wantOutput(t, box, js("return 1"), "1")
	eventually(t, "the worker retires", func() bool { return len(children(t)) == 0 })
	wantOutput(t, box, js("return 2"), "2")
	box.Close()
	if left := children(t); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestEndlessModulesKeepOnlySoManyWorkers(t *testing.T) {
	box := newBox(t, Options{IdleTimeout: time.Hour})
	for nops := range 24 {
		wantOutput(t, box, command(0, strings.Repeat("\x01", nops)), "")
	}
	eventually(t, "sixteen workers are left", func() bool { return len(children(t)) == 16 })
}

func TestARestingWorkerGivesMemoryBack(t *testing.T) {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector keeps memory of its own")
	}
	wantOutput(t, newBox(t, Options{}), js("return new Uint8Array(80e6).fill(1).length"), "80000000")
	status := fmt.Sprintf("/proc/%d/status", children(t)[0])
	eventually(t, "the worker holds under 30 MiB of its own", func() bool {
		text, err := os.ReadFile(status)
		_, rest, _ := strings.Cut(string(text), "RssAnon:")
		var kib int
		if _, scanErr := fmt.Sscan(rest, &kib); err != nil || scanErr != nil {
			t.Fatalf("the worker is gone: %v, %v", err, scanErr)
		}
		return kib < 30<<10
	})
}
