// Package render turns errors, names and numbers into the text that the command prints.
package render

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sluice-run/sluice/sandbox"
)

// maxExcerpt is how many characters of a long source line are shown.
const maxExcerpt = 120

const hintIndent = "   "

// Error returns each problem in err: where, what, the source line, and what to
// do. The prefix says where it belongs, such as `report.json: task "a": `.
func Error(prefix string, err error) string {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var text strings.Builder
		for _, each := range joined.Unwrap() {
			text.WriteString(Error(prefix, each))
		}
		return text.String()
	}
	return problem(prefix, err)
}

func problem(prefix string, err error) string {
	failure, ok := errors.AsType[*sandbox.Error](err)
	if !ok {
		if prefix == "" {
			prefix = "sluice: "
		}
		return Harmless(prefix+strings.ReplaceAll(err.Error(), "\n", "\n"+hintIndent)) + "\n"
	}
	// Keep what the error was wrapped in.
	if context, found := strings.CutSuffix(err.Error(), failure.Error()); found {
		prefix += context
	}
	if place := failure.Place(); place != "" {
		prefix += place + ": "
	}
	text := prefix + failure.Summary() + "\n"
	if failure.Excerpt != "" && failure.Line > 0 {
		text += excerpt(failure)
	}
	if failure.Hint != "" {
		text += hintIndent + failure.Hint + "\n"
	}
	return Harmless(text)
}

// excerpt shows the source line, or the part of it around the column, above a caret.
func excerpt(failure *sandbox.Error) string {
	line := []rune(strings.TrimRight(failure.Excerpt, "\r\n"))
	column := min(max(failure.Column-1, 0), len(line))
	if column > maxExcerpt*3/4 {
		line, column = append([]rune("…"), line[column-maxExcerpt/2:]...), maxExcerpt/2+1
	}
	if len(line) > maxExcerpt {
		line = append(line[:maxExcerpt], '…')
	}
	gutter := fmt.Sprintf("%5d", failure.Line)
	text := gutter + " | " + string(line) + "\n"
	if failure.Column > 0 {
		indent := strings.Map(func(r rune) rune {
			if r == '\t' {
				return r
			}
			return ' '
		}, string(line[:column]))
		text += strings.Repeat(" ", len(gutter)) + " | " + indent + "^\n"
	}
	return text
}
