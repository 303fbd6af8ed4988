package headstart

import "github.com/sluice-run/sluice/sandbox/early"

func init() { early.StartWorker(wantsWorker) }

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
