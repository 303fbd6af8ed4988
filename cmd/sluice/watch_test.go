package main

import (
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

// watchCommands returns the commands of scenarios that watch. "watch ARG…" starts
// sluice, "round" waits until it is watching again and leaves what it printed since
// the last one as stdout, and "interrupt" expects it to have printed no more and to exit with 130.
func watchCommands(commands map[string]func(*testscript.TestScript, bool, []string)) map[string]func(*testscript.TestScript, bool, []string) {
	commands["watch"] = func(ts *testscript.TestScript, _ bool, args []string) {
		w := watchedOf(ts)
		log, err := os.Create(ts.MkAbs(".watched"))
		ts.Check(err)
		defer log.Close()
		*w = watched{process: exec.Command("sluice", append(args, "--watch")...)}
		w.process.Dir, w.process.Stdout, w.process.Stderr, w.process.Stdin = ts.MkAbs("."), log, log, strings.NewReader("piped")
		for _, name := range []string{"PATH", "HOME", "SLUICE_HOME", "GORACE", "MIMIR_LLM_API"} {
			w.process.Env = append(w.process.Env, name+"="+ts.Getenv(name))
		}
		ts.Check(w.process.Start())
		process := w.process.Process
		ts.Defer(func() { _ = process.Kill() })
	}
	commands["round"] = func(ts *testscript.TestScript, _ bool, _ []string) {
		w := watchedOf(ts)
		const end = "Ctrl-C to stop\n"
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
			if text, _, ended := strings.Cut(ts.ReadFile(".watched")[w.seen:], end); ended {
				w.seen += len(text + end)
				_, _ = ts.Stdout().Write([]byte(text))
				return
			}
		}
		ts.Fatalf("no round ended, after:\n%s", ts.ReadFile(".watched")[w.seen:])
	}
	commands["interrupt"] = func(ts *testscript.TestScript, _ bool, _ []string) {
		w := watchedOf(ts)
		time.Sleep(300 * time.Millisecond) // room for a round that should not be
		ts.Check(w.process.Process.Signal(os.Interrupt))
		_ = w.process.Wait()
		if status, more := w.process.ProcessState.ExitCode(), ts.ReadFile(".watched")[w.seen:]; status != 130 || more != "" {
			ts.Fatalf("exit status %d, after:\n%s", status, more)
		}
	}
	return commands
}

// watched is a scenario's sluice --watch, and how much of its output has been seen.
type watched struct {
	process *exec.Cmd
	seen    int
}

type watchedKey struct{}

func watchedOf(ts *testscript.TestScript) *watched {
	w, _ := ts.Value(watchedKey{}).(*watched)
	return w
}
