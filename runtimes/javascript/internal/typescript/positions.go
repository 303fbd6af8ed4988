package typescript

import (
	"sync"

	"github.com/go-sourcemap/sourcemap"
)

// A step takes a place in one stage's output to that in its input. Lines count
// from 1, and line 0 is nowhere. Columns count UTF-16 units from 0.
type step func(line, column int) (int, int)

// Origin returns the place in the source that a place in Code came from. Lines
// count from 1, and columns UTF-16 units from 0. Line 0 means generated code.
func (o *Output) Origin(line, column int) (int, int) {
	for _, back := range o.steps {
		if line, column = back(line, column); line == 0 {
			break
		}
	}
	return line, column
}

// mapStep decodes the source map on first use, since most calls never fail.
func mapStep(data []byte) step {
	decode := sync.OnceValues(func() (*sourcemap.Consumer, error) { return sourcemap.Parse("", data) })
	return func(line, column int) (int, int) {
		consumer, err := decode()
		if err != nil {
			return 0, 0
		}
		// The consumer finds nothing past its last mapping, so step back to that.
		for ; column >= 0; column-- {
			if _, _, sourceLine, sourceColumn, ok := consumer.Source(line, column); ok {
				return sourceLine, sourceColumn
			}
		}
		return 0, 0
	}
}

// LineStarts returns the offset of each line of text, as JavaScript counts lines.
func LineStarts(text string) []int {
	starts := []int{0}
	for i, c := range text {
		switch {
		case c == '\n', c == '\r' && (i+1 == len(text) || text[i+1] != '\n'):
			starts = append(starts, i+1)
		case c == '\u2028', c == '\u2029':
			starts = append(starts, i+len("\u2028"))
		}
	}
	return starts
}
