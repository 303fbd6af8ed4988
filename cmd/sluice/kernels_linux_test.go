package main

import (
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/sluice-run/sluice/sandbox"
)

// A lesserKernel is a seccomp filter under which this kernel passes for an older
// one, or for one behind a container runtime.
type lesserKernel struct {
	// landlock, seccomp and capset are how those calls fail, or 0 if they work.
	landlock, seccomp, capset unix.Errno
	// version, unless it is 0, is the one that Landlock claims to have.
	version int
}

func (k lesserKernel) filter() (program []unix.SockFilter) {
	// answer decides a call, or only those whose argument at an offset in seccomp_data has a value.
	answer := func(action, call, offset, value uint32) {
		const load, equals = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
		program = append(program, []unix.SockFilter{
			{Code: load}, {Code: equals, K: call, Jf: 3},
			{Code: load, K: offset}, {Code: equals, K: value, Jf: 1},
			{Code: unix.BPF_RET, K: action},
		}...)
	}
	for call, errno := range map[uint32]unix.Errno{
		unix.SYS_LANDLOCK_CREATE_RULESET: k.landlock, unix.SYS_LANDLOCK_ADD_RULE: k.landlock, unix.SYS_LANDLOCK_RESTRICT_SELF: k.landlock,
		unix.SYS_SECCOMP: k.seccomp, unix.SYS_CAPSET: k.capset,
	} {
		if errno != 0 {
			answer(unix.SECCOMP_RET_ERRNO|uint32(errno), call, 0, call)
		}
	}
	const firstArgument, thirdArgument = 16, 32
	if k.seccomp != 0 {
		answer(unix.SECCOMP_RET_ERRNO|uint32(unix.EINVAL), unix.SYS_PRCTL, firstArgument, unix.PR_SET_SECCOMP)
	}
	if k.version != 0 { // a filter alone can only make a call fail
		answer(unix.SECCOMP_RET_USER_NOTIF, unix.SYS_LANDLOCK_CREATE_RULESET, thirdArgument, unix.LANDLOCK_CREATE_RULESET_VERSION)
	}
	return append(program, unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW})
}

// run starts a command from a thread that takes the filter, and that ends with its goroutine.
func (k lesserKernel) run(cmd *exec.Cmd) error {
	var listener, flags uintptr
	if k.version != 0 {
		flags = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER
	}
	started := make(chan error)
	go func() {
		runtime.LockOSThread()
		code := k.filter()
		program := unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
		_ = unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) // or the next call fails
		var errno unix.Errno
		if listener, _, errno = unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program))); errno != 0 {
			started <- fmt.Errorf("loading the test's filter: %w", errno)
			return
		}
		started <- cmd.Start()
	}()
	if err := <-started; err != nil {
		return err
	}
	if k.version != 0 {
		go k.tellVersion(listener)
	}
	return cmd.Wait()
}

// tellVersion answers for the kernel, as seccomp_unotify(2) has it, until no process is left to ask.
func (k lesserKernel) tellVersion(listener uintptr) {
	defer func() { _ = unix.Close(int(listener)) }()
	for poll := []unix.PollFd{{Fd: int32(listener), Events: unix.POLLIN}}; poll[0].Revents&unix.POLLHUP == 0; {
		if ready, _ := unix.Poll(poll, -1); ready < 1 || poll[0].Revents&unix.POLLIN == 0 {
			continue
		}
		var question [10]uint64 // its id comes first
		if _, _, errno := unix.Syscall(unix.SYS_IOCTL, listener, unix.SECCOMP_IOCTL_NOTIF_RECV, uintptr(unsafe.Pointer(&question))); errno == 0 {
			answer := [3]uint64{question[0], uint64(k.version)}
			_, _, _ = unix.Syscall(unix.SYS_IOCTL, listener, unix.SECCOMP_IOCTL_NOTIF_SEND, uintptr(unsafe.Pointer(&answer)))
		}
	}
}

func TestAMissingWallIsNeverSilent(t *testing.T) {
	t.Parallel()
	needWalls(t)
	for _, c := range []struct {
		name, missing string
		kernel        lesserKernel
	}{
		{"before Landlock", "Landlock", lesserKernel{landlock: unix.ENOSYS}},
		{"Landlock disabled at boot", "Landlock", lesserKernel{landlock: unix.EOPNOTSUPP}},
		{"built without filters", "seccomp", lesserKernel{seccomp: unix.EINVAL}},
		{"built without either", "Landlock or seccomp", lesserKernel{landlock: unix.ENOSYS, seccomp: unix.ENOSYS}},
		{"withheld by a container", "Landlock or seccomp", lesserKernel{landlock: unix.EPERM, seccomp: unix.EPERM}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			a := ownAccount(t)
			run := func(args ...string) transcript { return a.transcribe(a.command(args...), c.kernel.run) }
			wantWarned := func(output string, args ...string) {
				if got := run(args...); got.status != 0 || got.stdout != output || strings.Count(got.stderr, "warning: This kernel offers no "+c.missing+",") != 1 {
					t.Errorf("%s: %+v", args, got)
				}
			}
			a.write("trial.wasm", trialModule)
			a.write("flow.json", `{"tasks": [{"id": "a", "taskType": "transformer", "lambdaScript": "return 'ran'"},
				{"id": "b", "taskType": "transformer", "lambdaScript": "return 'too'", "dependencies": ["a"]}]}`)
			wantWarned("WASI preview 1 in wazero", "exec", "trial.wasm")
			wantWarned("too", "run", "flow.json")

			want := []string{"Landlock ok", "seccomp ok", "JavaScript ok", "TypeScript ok", "Python missing", "WebAssembly ok"}
			for i, wall := range []string{"Landlock", "seccomp"} {
				if strings.Contains(c.missing, wall) {
					want[i] = wall + " missing"
				}
			}
			if got := run("doctor"); got.status != 0 || !slices.Equal(verdicts(got.stdout), want) || !strings.Contains(got.stdout, "--unconfined-python") {
				t.Errorf("doctor: %+v, want %q", got, want)
			}

			a.write("a.py", "return 'ran'")
			if got := run("exec", "a.py"); got.status != 1 || got.stdout != "" || !regexp.MustCompile("no "+c.missing+"(?s:.*)--unconfined-python").MatchString(got.stderr) {
				t.Errorf("Python: %+v", got)
			}
			if _, err := exec.LookPath("python3"); err != nil {
				t.Skip("python3 is not installed")
			}
			wantWarned("ran", "exec", "a.py", "--unconfined-python")
			if got := run("doctor", "--unconfined-python"); !regexp.MustCompile(`Python +ok +CPython \S+, not confined`).MatchString(got.stdout) {
				t.Errorf("doctor with the flag: %+v", got)
			}
		})
	}
}

// verdicts returns the first two columns of what sluice doctor printed.
func verdicts(table string) (rows []string) {
	for _, row := range regexp.MustCompile(`(?m)^(\w+) +(ok|missing) `).FindAllStringSubmatch(table, -1) {
		rows = append(rows, row[1]+" "+row[2])
	}
	return rows
}

// The first version governs no truncation, port or signal, and the seventh is the last that confines one thread at a time.
func TestTheWallsHoldUnderAnOlderLandlock(t *testing.T) {
	t.Parallel()
	for _, version := range []int{1, 4, 7} {
		t.Run(fmt.Sprint("ABI ", version), func(t *testing.T) {
			t.Parallel()
			if sandbox.KernelWalls().Landlock <= version {
				t.Skip("this kernel's Landlock is no newer")
			}
			a, kernel := ownAccount(t), lesserKernel{version: version}
			if got := a.transcribe(a.command("doctor"), kernel.run); !strings.Contains(got.stdout, fmt.Sprintf("ABI %d:", version)) {
				t.Fatalf("doctor: %+v", got)
			}
			testWalls(t, a, kernel.run)
		})
	}
}

// Hardened services may not call capset, and have no capabilities to give up.
func TestTheWallsHoldWhereCapsetIsRefused(t *testing.T) {
	t.Parallel()
	testWalls(t, ordinaryAccount(t), lesserKernel{capset: unix.EPERM}.run)
}
