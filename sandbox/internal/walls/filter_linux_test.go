//go:build amd64 || arm64

package walls

import (
	"encoding/binary"
	"slices"
	"testing"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// decide runs a filter's program in an interpreter, so that it can be asked
// about calls that this machine cannot make, or that would do harm.
func decide(t *testing.T, program []unix.SockFilter, arch, call uint32, arguments ...uint64) uint32 {
	t.Helper()
	instructions := make([]bpf.Instruction, len(program))
	for i, op := range program {
		instructions[i] = bpf.RawInstruction{Op: op.Code, Jt: op.Jt, Jf: op.Jf, K: op.K}.Disassemble()
	}
	vm, err := bpf.NewVM(instructions)
	if err != nil {
		t.Fatal(err)
	}
	words := [16]uint32{call, arch}
	for i, argument := range arguments {
		words[4+2*i], words[5+2*i] = uint32(argument), uint32(argument>>32)
	}
	data, _ := binary.Append(nil, binary.BigEndian, words) // as the interpreter loads them
	action, err := vm.Run(data)
	if err != nil {
		t.Fatal(err)
	}
	return uint32(action)
}

func TestFiltersJudgeArguments(t *testing.T) {
	worker, server := workerCalls().assemble(), pythonCalls().assemble()
	compiler := compilerCalls().assemble()
	encoded := PythonChildFilter()
	child := make([]unix.SockFilter, len(encoded)/8)
	if _, err := binary.Decode(encoded, binary.NativeEndian, child); err != nil {
		t.Fatal(err)
	}
	stages := []struct {
		name     string
		programs [][]unix.SockFilter
	}{
		{"worker", [][]unix.SockFilter{worker}},
		{"compiler", [][]unix.SockFilter{compiler}},
		{"server", [][]unix.SockFilter{server}},
		{"child", [][]unix.SockFilter{server, child}},
	}
	const (
		thread = unix.CLONE_VM | unix.CLONE_FS | unix.CLONE_FILES | unix.CLONE_SIGHAND | unix.CLONE_THREAD
		x32    = 0x40000000
		other  = 1 << 22 // no process has this id
	)
	all, python := []string{"worker", "compiler", "server", "child"}, []string{"server", "child"}
	for name, c := range map[string]struct {
		call      uint32
		arguments []uint64
		want      []string
	}{
		"read":                          {unix.SYS_READ, nil, all},
		"read in the x32 ABI":           {unix.SYS_READ | x32, nil, nil},
		"exec":                          {unix.SYS_EXECVE, nil, []string{"server"}},
		"fork":                          {unix.SYS_CLONE, []uint64{uint64(unix.SIGCHLD)}, []string{"server"}},
		"fork into a namespace":         {unix.SYS_CLONE, []uint64{unix.CLONE_NEWUSER}, nil},
		"clone3":                        {unix.SYS_CLONE3, nil, nil},
		"thread":                        {unix.SYS_CLONE, []uint64{thread}, all},
		"thread with descriptors apart": {unix.SYS_CLONE, []uint64{thread &^ unix.CLONE_FILES}, nil},
		"unshare descriptors":           {unix.SYS_CLOSE_RANGE, []uint64{9, 9, unix.CLOSE_RANGE_UNSHARE}, nil},
		"open to read":                  {unix.SYS_OPENAT, []uint64{0, 0, unix.O_RDONLY}, []string{"compiler", "server", "child"}},
		"open to write":                 {unix.SYS_OPENAT, []uint64{0, 0, unix.O_WRONLY}, []string{"compiler"}},
		"open only to truncate":         {unix.SYS_OPENAT, []uint64{0, 0, unix.O_ACCMODE | unix.O_TRUNC}, nil},
		"read its own limit":            {unix.SYS_PRLIMIT64, nil, []string{"compiler", "server", "child"}},
		"set a limit from a round page": {unix.SYS_PRLIMIT64, []uint64{0, 0, 1 << 32}, []string{"compiler"}},
		"read another's limit":          {unix.SYS_PRLIMIT64, []uint64{other}, nil},
		"signal another":                {unix.SYS_TGKILL, []uint64{other}, nil},
		"change the death signal":       {unix.SYS_PRCTL, []uint64{unix.PR_SET_PDEATHSIG}, []string{"server"}},
		"invite a tracer":               {unix.SYS_PRCTL, []uint64{unix.PR_SET_PTRACER}, nil},
		"type into a terminal":          {unix.SYS_IOCTL, []uint64{0, 1<<32 | unix.TIOCSTI}, nil},
		"share memory":                  {unix.SYS_MMAP, []uint64{0, 0, 0, unix.MAP_SHARED_VALIDATE | unix.MAP_ANONYMOUS}, nil},
		"pair of streams":               {unix.SYS_SOCKETPAIR, []uint64{unix.AF_UNIX, unix.SOCK_STREAM | unix.SOCK_CLOEXEC}, python},
		"io_uring":                      {unix.SYS_IO_URING_SETUP, nil, nil},
	} {
		var got []string
		for _, stage := range stages {
			if !slices.ContainsFunc(stage.programs, func(program []unix.SockFilter) bool {
				return decide(t, program, auditArch, c.call, c.arguments...) != unix.SECCOMP_RET_ALLOW
			}) {
				got = append(got, stage.name)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s is allowed to %v, want %v", name, got, c.want)
		}
	}
	for _, arch := range []uint32{unix.AUDIT_ARCH_I386, unix.AUDIT_ARCH_ARM} {
		for _, program := range [][]unix.SockFilter{worker, compiler, server, child} {
			if action := decide(t, program, arch, unix.SYS_READ); action != unix.SECCOMP_RET_KILL_PROCESS {
				t.Errorf("a call of the architecture %#x gets %#x", arch, action)
			}
		}
	}
}
