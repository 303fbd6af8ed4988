package render

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Harmless keeps text that a lambda chose from steering the terminal.
func Harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// OneLine makes a name that a user chose fit for a cell of a table.
func OneLine(text string) string {
	return strings.NewReplacer("\n", " ", "\t", " ").Replace(Harmless(text))
}

// FirstLine returns a text up to its first newline.
func FirstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// Milliseconds returns a duration with as many digits as a person wants.
func Milliseconds(ms float64) string {
	switch {
	case ms < 10:
		return strconv.FormatFloat(ms, 'f', 1, 64) + "ms"
	case ms < 1000:
		return strconv.Itoa(int(ms)) + "ms"
	}
	return time.Duration(ms * float64(time.Millisecond)).Round(100 * time.Millisecond).String()
}

// Path returns a path as seen from the working directory, if it lies below that.
func Path(path string) string {
	dir, _ := os.Getwd() // without one, Rel fails
	if below, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(below) {
		return below
	}
	return path
}

// Count returns "1 task", "2 tasks" and so on.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Tally returns a summary such as "3 passed, 1 failed", with one word for each status.
func Tally[S comparable](counts map[S]int, statuses []S, words ...string) string {
	var parts []string
	for i, status := range statuses {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprint(counts[status], " ", words[i]))
		}
	}
	return strings.Join(parts, ", ")
}

// Finding returns a line, with its details and warnings set in below it.
func Finding(line, details string, warnings []string) string {
	var text strings.Builder
	text.WriteString(line + "\n")
	for detail := range strings.Lines(details) {
		text.WriteString("      " + detail)
	}
	for _, warning := range warnings {
		text.WriteString("      warning: " + warning + "\n")
	}
	return Harmless(text.String())
}
