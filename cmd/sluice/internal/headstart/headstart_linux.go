package headstart

import (
	"syscall"

	"github.com/sluice-run/sluice/sandbox/early"
)

func init() {
	if wantsWorker(arguments()) {
		early.Start()
	}
}

// arguments stands in for os.Args, which is not set yet.
func arguments() (args []string) {
	fd, err := syscall.Open("/proc/self/cmdline", syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer func() { _ = syscall.Close(fd) }()
	var line [4096]byte
	n, _ := syscall.Read(fd, line[:])
	for start, i := 0, 0; i < n; i++ {
		if line[i] == 0 {
			args, start = append(args, string(line[start:i])), i+1
		}
	}
	return args
}

// wantsWorker only guesses: a wrong answer costs a few milliseconds either way.
func wantsWorker(args []string) bool {
	if len(args) < 3 || (args[1] != "exec" && args[1] != "run") {
		return false
	}
	for _, arg := range args[2:] {
		if arg == "--memory" || arg == "--help" || endsIn(arg, ".py") || endsIn(arg, ".wasm") {
			return false
		}
	}
	return true
}

// endsIn is strings.HasSuffix, which would wait for the tables of package unicode.
func endsIn(text, end string) bool { return len(text) >= len(end) && text[len(text)-len(end):] == end }
