// Package textdiff shows people how two outputs differ.
package textdiff

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
)

const (
	maxLines = 200
	maxWidth = 200 // bytes of one line
)

// Unified returns a unified diff, cut to a size that can be read. It is empty if the texts are equal.
func Unified(oldName, newName, oldText, newText string) string {
	if !strings.HasSuffix(oldText, "\n") && !strings.HasSuffix(newText, "\n") {
		oldText, newText = oldText+"\n", newText+"\n" // or both get a remark on the missing newline
	}
	lines := slices.Collect(strings.Lines(udiff.Unified(oldName, newName, oldText, newText)))
	var diff strings.Builder
	for _, line := range lines[:min(len(lines), maxLines)] {
		line = strings.TrimSuffix(line, "\n")
		diff.WriteString(strings.ReplaceAll(shorten(line, partner(lines, line)), "\r", "␍") + "\n")
	}
	if len(lines) > maxLines {
		fmt.Fprintf(&diff, "… and %d more lines\n", len(lines)-maxLines)
	}
	return diff.String()
}

// partner returns how far a long changed line agrees with the most similar one on the other side.
func partner(lines []string, line string) (agreed int) {
	if len(line) <= maxWidth || line[0] == ' ' {
		return 0
	}
	for _, other := range lines[:min(len(lines), maxLines)] {
		if other[0] == line[0] || other[0] == ' ' {
			continue
		}
		n := 1
		for n < len(line) && n < len(other) && line[n] == other[n] {
			n++
		}
		agreed = max(agreed, n)
	}
	return agreed
}

// shorten keeps a long line's sign, and the part of it around an offset.
func shorten(line string, around int) string {
	if len(line) <= maxWidth {
		return line
	}
	boundary := func(i int) int {
		for i < len(line) && !utf8.RuneStart(line[i]) {
			i++
		}
		return min(i, len(line))
	}
	from := boundary(max(1, around-maxWidth/2))
	to := boundary(from + maxWidth)
	short := line[from:to]
	if from > 1 {
		short = "…" + short
	}
	if to < len(line) {
		short += "…"
	}
	return line[:1] + short
}
