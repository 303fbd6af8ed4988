package wasm

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/internal/overrun"
)

// maxLine is where a line without an end is broken into log entries.
const maxLine = 1 << 20

// stdout gathers the output, and ends a guest that passes the limit.
type stdout struct {
	limit int64
	text  strings.Builder
}

func (s *stdout) Write(p []byte) (int, error) {
	if int64(s.text.Len()+len(p)) > s.limit {
		panic(halt{overrun.Size("an output", s.limit, "--max-output")})
	}
	s.text.Grow(len(p)) // which doubles, and leaves less garbage than Write's smaller steps
	return s.text.Write(p)
}

// stderr logs each line, and keeps those that may say why the module failed.
type stderr struct {
	host    runtimes.Host
	partial []byte
	last    string
	crash   string
}

func (s *stderr) Write(p []byte) (int, error) {
	for piece := range bytes.Lines(p) {
		for part := range slices.Chunk(piece, maxLine) {
			if s.partial = append(s.partial, part...); part[len(part)-1] == '\n' || len(s.partial) >= maxLine {
				s.flush()
			}
		}
	}
	return len(p), nil
}

func (s *stderr) flush() {
	if len(s.partial) == 0 {
		return
	}
	line := strings.TrimSuffix(strings.TrimSuffix(string(s.partial), "\n"), "\r")
	s.partial = s.partial[:0]
	s.host.Log(runtimes.LevelLog, line)

	// Go follows the reason for a crash with stacks. Rust gives it on the line after the place.
	if strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") || strings.Contains(s.last, " panicked at ") {
		s.crash = line
	}
	s.last = cmp.Or(strings.TrimSpace(line), s.last)
}

func (s *stderr) lastWords() string { return cmp.Or(s.crash, s.last) }
