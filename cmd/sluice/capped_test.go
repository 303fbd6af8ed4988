package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

const (
	// capMiB is far above what any refusal needs, and far below what a missing limit takes.
	capMiB     = 1024
	capSeconds = 20
)

func detectsRaces() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// capped is "capped STATUS PROGRAM [ARG...]": like exits, with a cap on the memory
// and the processor time of each process. The caps hold on Linux, so a script
// that uses it starts with "[!linux] skip".
//
// The cap on memory is RLIMIT_DATA, since Go reserves more addresses than any
// useful RLIMIT_AS. It is soft, so that workers set their own as they do in use.
func capped(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: capped STATUS PROGRAM [ARG...]")
	}
	mib, seconds := capMiB, capSeconds
	if detectsRaces() {
		mib, seconds = 4*mib, 15*seconds // for its shadow memory and its checks
	}
	caps := fmt.Sprintf(`ulimit -c 0 && ulimit -S -d %d && ulimit -t %d && exec "$@"`, mib<<10, seconds)
	err := ts.Exec("sh", append([]string{"-c", caps, "sh"}, args[1:]...)...)
	status := 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	said := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(ts.ReadFile("stderr")) }
	const killedInShell = 128 + 9
	switch {
	case status < 0, status == killedInShell:
		ts.Fatalf("it was killed, as at the cap of %d s of processor time: %v", seconds, err)
	case said(`(?m)^fatal error: .*(out of memory|cannot allocate)|ThreadSanitizer.*(failed to allocate|out of memory)|pthread_create failed`):
		ts.Fatalf("it hit the cap of %d MiB of memory", mib)
	case said(`(?m)^goroutine \d+ .*\[`): // Go's status for a crash is ours for an invalid file
		ts.Fatalf("it crashed")
	case strconv.Itoa(status) != args[0]:
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// generate is "generate FILE COUNT TEXT [COUNT TEXT]...": it writes each text so
// many times, for a file too large to spell out. Go's escapes work in a text.
func generate(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 3 || len(args)%2 == 0 {
		ts.Fatalf("usage: generate FILE COUNT TEXT [COUNT TEXT]...")
	}
	file, err := os.Create(ts.MkAbs(args[0]))
	ts.Check(err)
	defer file.Close()
	out := bufio.NewWriterSize(file, 1<<20)
	for pair := range slices.Chunk(args[1:], 2) {
		count, err := strconv.Atoi(pair[0])
		ts.Check(err)
		text, err := strconv.Unquote(`"` + strings.ReplaceAll(pair[1], `"`, `\"`) + `"`)
		ts.Check(err)
		const batch = 1024
		many := strings.Repeat(text, min(count, batch))
		for ; count > 0; count -= batch {
			_, _ = out.WriteString(many[:min(count, batch)*len(text)]) // Flush reports it
		}
	}
	ts.Check(out.Flush())
}
