package sandbox

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/sluice-run/sluice/policies"
)

// A deed is what a call of the fault test does. Its lambda reads it from its task's id.
type deed string

const (
	answer deed = "answer"
	spin   deed = "spin"
	hoard  deed = "hoard"
	throw  deed = "throw"
)

// Each lambda does all deeds, so that good and bad calls share their workers and their compiled code.
const (
	faultyJS = `const { taskId, workerOutput } = tasks[0];
		console.log(taskId);
		if (taskId === 'spin') for (;;);
		if (taskId === 'hoard') for (const all = []; ; ) all.push(new Uint8Array(1 << 24).fill(1));
		if (taskId === 'throw') throw new Error(workerOutput);
		if (workerOutput.endsWith('7')) return require('fs').promises.readFile('label', 'utf8').then((label) => label + workerOutput);
		return 'got ' + workerOutput`
	faultyPython = `
task = tasks[0]
print(task.taskId)
while task.taskId == "spin": pass
if task.taskId == "hoard": return [b"x" * (1 << 24) for _ in iter(int, 1)]
if task.taskId == "throw": raise ValueError(task.workerOutput)
return (open("label").read() if task.workerOutput.endswith("7") else "got ") + task.workerOutput`
)

// faultyWasm returns a module that copies its input to its output, unless the first letter of its task's id says otherwise.
func faultyWasm() string {
	const (
		read, write = "\x00", "\x01"
		// The address of the piece under way is at 0, its size at 4, the size moved at 8, and the input from 32.
		input  = "\x41\x20"
		moved  = "\x41\x08\x28\x02\x00"
		letter = "\x41\x35\x2d\x00\x00" // 32 and the length of {"tasks":[{"taskId":"
	)
	set := func(address, value string) string { return "\x41" + address + value + "\x36\x02\x00" }
	transfer := func(function, descriptor string) string {
		return "\x41" + descriptor + "\x41\x00\x41\x01\x41\x08\x10" + function + "\x1a"
	}
	when := func(d deed, code string) string {
		return letter + "\x41" + string([]byte{d[0] | 0x80, 0}) + "\x46\x04\x40" + code + "\x0b"
	}
	loop := func(code string) string { return "\x03\x40" + code + "\x0c\x00\x0b" }
	readPiece := set("\x00", input) + set("\x04", "\x41\x80\x80\x02") + transfer(read, "\x00")
	code := readPiece +
		set("\x10", "\x41\x0a") + set("\x00", "\x41\x10") + set("\x04", "\x41\x01") + set("\x0c", moved) + transfer(write, "\x02") + // logs an empty line
		set("\x08", "\x41\x0c\x28\x02\x00") + set("\x00", input) +
		when(spin, loop("")) +
		when(hoard, loop("\x41\x10\x40\x00\x41\x7f\x46\x04\x40\x00\x0b")) + // grows its memory, and traps when it cannot
		when(throw, "\x00") +
		loop(moved+"\x45\x04\x40\x0f\x0b"+set("\x04", moved)+transfer(write, "\x01")+readPiece)
	wasi := func(name string) string { return sized("wasi_snapshot_preview1") + sized(name) + "\x00\x01" }
	return wasmHeader + "\x01" + sized("\x02\x60\x00\x00\x60\x04\x7f\x7f\x7f\x7f\x01\x7f") + "\x02" + sized("\x02"+wasi("fd_read")+wasi("fd_write")) +
		"\x03" + sized("\x01\x00") + "\x05" + sized("\x01\x00\x01") + "\x07" + sized("\x01\x06_start\x00\x02") + "\x0a" + sized("\x01"+sized("\x00"+code+"\x0b"))
}

// A trial puts calls to one sandbox, and judges each.
type trial struct {
	*testing.T
	box    *Sandbox
	dir    string
	serial atomic.Int64
}

// call returns a call with a text that no other has.
func (t *trial) call(script Script, what deed, padding int) (call Call, text string) {
	text = strings.Repeat("é", padding) + strconv.FormatInt(t.serial.Add(1), 10)
	return Call{
		Script: script, Dir: t.dir, Input: Input{Tasks: []TaskResult{{TaskID: string(what), WorkerOutput: &text}}},
		Policy: policies.Policy{Memory: 128 * policies.MiB, Timeout: 5 * time.Minute}.AllowRead(t.dir),
	}, text
}

func (t *trial) good(script Script, padding int) {
	call, text := t.call(script, answer, padding)
	want, wantLog := "got "+text, string(answer)
	if script.Language == Wasm {
		wantLog, want = "", `{"tasks":[{"taskId":"answer","duration":0,"workerOutput":"`+text+`"}],`+
			`"meta":{"transformerId":"","lambdaName":"","dependencyCount":0,"executionId":""}}`
	}
	if logs := wantOutput(t, t.box, call, want).Logs; len(logs) != 1 || logs[0].Text != wantLog {
		t.Errorf("%s logged %q", script.Language, logs)
	}
}

func (t *trial) spinning(script Script) {
	call, _ := t.call(script, spin, 0)
	call.Policy.Timeout = 20 * time.Millisecond
	wantFailure(t, t.box, call, KindTimeout, "timed out")
}

func (t *trial) hoarding(script Script) {
	call, _ := t.call(script, hoard, 0)
	wantFailure(t, t.box, call, KindMemory, "--memory")
}

func (t *trial) throwing(script Script) {
	call, text := t.call(script, throw, 0)
	if script.Language == Wasm {
		text = "unreachable"
	}
	wantFailure(t, t.box, call, KindException, text)
}

func (t *trial) cancelled(script Script) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	call, _ := t.call(script, spin, 0)
	call.OnLog = func(Log) { cancel() }
	if _, err := t.box.Run(ctx, call); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled call in %s: %v", script.Language, err)
	}
}

// killed goes below Run, which does not tell which process serves a call. The watch knows nothing of the kill.
func (t *trial) killed(script Script) {
	call, _ := t.call(script, spin, 0)
	session, err := t.box.prepare(&call)
	if err != nil {
		t.Error(err)
		return
	}
	defer session.broker.Close()
	source, putBack, err := t.box.sourceFor(&script, call.Policy)
	if err != nil {
		t.Error(err)
		return
	}
	defer putBack()
	for try, delivered := 0, false; !delivered && try < 3; try++ { // as dispatch does
		worker, failure := source.Acquire(t.Context())
		if err = failure; err == nil {
			call.OnLog = func(Log) { worker.Kill() }
			delivered, err = session.run(t.Context(), worker)
		}
	}
	if failure := AsError(err); failure == nil || failure.Kind != KindInternal || !strings.Contains(failure.Message, "signal: killed") {
		t.Errorf("a killed call in %s: %v", script.Language, err)
	}
}

// killIdle kills about half of the processes. A fork server takes its children with it.
func (t *trial) killIdle(random *rand.Rand) (killed []int) {
	for _, pid := range children(t) {
		forks, all := childrenOf(t, pid), random.IntN(2) == 0
		if all {
			killed = append(killed, pid)
		}
		for _, fork := range forks {
			if all || random.IntN(2) == 0 {
				killed = append(killed, fork)
			}
		}
	}
	for _, pid := range killed {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
	t.awaitEnd(killed)
	return killed
}

func (t *trial) awaitEnd(pids []int) {
	for _, pid := range pids {
		eventually(t, fmt.Sprint("process ", pid, " ends"), func() bool {
			fields := statOf(pid) // a zombie of ours is a leak, and another's is for its parent to reap
			return fields == nil || fields[0] == "Z" && fields[1] != strconv.Itoa(os.Getpid())
		})
	}
}

func descriptors(t testing.TB) int {
	open, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		t.Fatal(err)
	}
	return len(open)
}

func TestGoodCallsSurviveBadOnes(outer *testing.T) {
	const rounds, goodPerRound, callers = 10, 1000, 8
	needPython(outer)
	t := &trial{T: outer, dir: outer.TempDir()}
	if err := os.WriteFile(t.dir+"/label", []byte("got "), 0o600); err != nil {
		t.Fatal(err)
	}
	scripts := []Script{
		{Language: JavaScript, Source: faultyJS}, {Language: TypeScript, Source: "type Unused = number;" + faultyJS},
		{Language: Wasm, Source: faultyWasm()}, {Language: Python, Source: faultyPython},
	}
	descriptorsBefore, goroutinesBefore := descriptors(t), runtime.NumGoroutine()
	t.box = newBox(t, Options{UnconfinedPython: true})

	random := rand.New(rand.NewPCG(20, 26))
	var seen, killed []int
	for round := 0; round < rounds && !t.Failed(); round++ {
		var jobs []func()
		for range goodPerRound {
			script, padding := scripts[random.IntN(10)/3], 0 // one in ten is Python's, whose fork costs most
			if random.IntN(100) == 0 {
				padding = maxEagerText // so that it crosses as a request
			}
			jobs = append(jobs, func() { t.good(script, padding) })
		}
		for _, script := range scripts {
			for _, fault := range []func(Script){t.spinning, t.throwing, t.throwing, t.cancelled, t.killed} {
				jobs = append(jobs, func() { fault(script) })
			}
		}
		jobs = append(jobs, func() { t.hoarding(scripts[round%len(scripts)]) })
		random.Shuffle(len(jobs), func(i, j int) { jobs[i], jobs[j] = jobs[j], jobs[i] })

		var next atomic.Int64
		var running sync.WaitGroup
		for range callers {
			running.Go(func() {
				for i := next.Add(1); i <= int64(len(jobs)) && !t.Failed(); i = next.Add(1) {
					jobs[i-1]()
				}
			})
		}
		running.Wait()
		for _, pid := range children(t) {
			seen = append(append(seen, pid), childrenOf(t, pid)...)
		}
		if round < rounds-1 {
			killed = append(killed, t.killIdle(rand.New(rand.NewPCG(random.Uint64(), 0)))...)
		}
	}
	if len(killed) == 0 {
		t.Error("no idle worker was killed")
	}

	t.box.Close()
	if left := children(t); len(left) > 0 {
		t.Errorf("processes left behind: %v", left)
	}
	t.awaitEnd(seen)
	eventually(t, "every goroutine ends", func() bool { return runtime.NumGoroutine() <= goroutinesBefore })
	eventually(t, "every descriptor is closed", func() bool { return descriptors(t) <= descriptorsBefore })
}
