//go:build amd64 || arm64

package walls

import (
	"fmt"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A filter is a seccomp allowlist. The first rule that matches decides, and a
// call that none matches fails with EPERM.
type filter []rule

// A rule matches one system call, when all of its conditions hold.
type rule struct {
	call       uint32
	conditions []condition
	// errno is what the call fails with. Zero allows it.
	errno unix.Errno
}

// A condition holds when 32 bits of a call's arguments, masked, equal a value.
type condition struct {
	offset      uint32 // in struct seccomp_data
	mask, value uint32
}

// masked looks at the low half of an argument. That is sound for flags, and for
// what the kernel itself reads as 32 bits: descriptors, process ids and commands.
func masked(argument, mask, value uint32) condition {
	return condition{offsetArguments + 8*argument, mask, value}
}

func equal(argument, value uint32) condition { return masked(argument, ^uint32(0), value) }

// null looks at both halves of a pointer.
func null(argument uint32) []condition {
	low := equal(argument, 0)
	return []condition{low, {low.offset + 4, low.mask, 0}}
}

func allowIf(call uint32, conditions ...condition) rule {
	return rule{call: call, conditions: conditions}
}

func allow(calls ...uint32) filter {
	rules := make(filter, len(calls))
	for i, call := range calls {
		rules[i] = rule{call: call}
	}
	return rules
}

// allowWith allows a call when the argument is one of the values.
func allowWith(call, argument uint32, values ...uint32) filter {
	rules := make(filter, len(values))
	for i, value := range values {
		rules[i] = allowIf(call, equal(argument, value))
	}
	return rules
}

// allowThreads allows clone for threads alone, which must share one table of
// descriptors, or each could open RLIMIT_NOFILE of its own. The flags of clone3
// are out of a filter's sight, so it is reported as missing, and libc falls back.
func allowThreads() filter {
	const thread = unix.CLONE_THREAD | unix.CLONE_FILES
	const namespaces = unix.CLONE_NEWNS | unix.CLONE_NEWCGROUP | unix.CLONE_NEWUTS | unix.CLONE_NEWIPC |
		unix.CLONE_NEWUSER | unix.CLONE_NEWPID | unix.CLONE_NEWNET
	return filter{
		allowIf(unix.SYS_CLONE, masked(0, thread|namespaces, thread)),
		{call: unix.SYS_CLONE3, errno: unix.ENOSYS},
	}
}

// Offsets in struct seccomp_data, on a little-endian machine.
const (
	offsetCall      = 0
	offsetArch      = 4
	offsetArguments = 16
)

// assemble returns the filter as classic BPF. Each rule loads the call's number
// anew, so that an argument that failed one rule is never taken for a number by the next.
func (f filter) assemble() []unix.SockFilter {
	load := func(offset uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
	}
	skipUnless := func(value uint32, count int) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: value, Jf: uint8(count)}
	}
	decide := func(action uint32) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: action}
	}

	program := []unix.SockFilter{
		load(offsetArch),
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: auditArch, Jt: 1},
		decide(unix.SECCOMP_RET_KILL_PROCESS),
	}
	for _, r := range f {
		left := 3*len(r.conditions) + 1
		program = append(program, load(offsetCall), skipUnless(r.call, left))
		for _, c := range r.conditions {
			left -= 3
			program = append(program,
				load(c.offset),
				unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: c.mask},
				skipUnless(c.value, left))
		}
		if r.errno == 0 {
			program = append(program, decide(unix.SECCOMP_RET_ALLOW))
		} else {
			program = append(program, decide(unix.SECCOMP_RET_ERRNO|uint32(r.errno)))
		}
	}
	return append(program, decide(unix.SECCOMP_RET_ERRNO|uint32(unix.EPERM)))
}

// load puts every thread of this process under the filter.
func (f filter) load() error {
	code := f.assemble()
	program := unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
	thread, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&program)))
	runtime.KeepAlive(code)
	if errno != 0 {
		return errno
	}
	if thread != 0 {
		return fmt.Errorf("thread %d did not take the filter", thread)
	}
	return nil
}
