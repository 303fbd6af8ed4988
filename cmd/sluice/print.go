package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode"

	"golang.org/x/term"

	"github.com/sluice-run/sluice/sandbox"
)

// maxExcerpt is how many characters of a long source line are shown.
const maxExcerpt = 120

// printError writes each problem in err: where, what, the source line, and what
// to do. The prefix says where it belongs, such as `report.json: task "a": `.
func (a *app) printError(prefix string, err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			a.printError(prefix, each)
		}
		return
	}
	_, _ = io.WriteString(a.stderr, formatError(prefix, err))
}

func formatError(prefix string, err error) string {
	failure, ok := errors.AsType[*sandbox.Error](err)
	if !ok {
		if prefix == "" {
			prefix = "sluice: "
		}
		return harmless(prefix+err.Error()) + "\n"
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
		text += "   " + failure.Hint + "\n"
	}
	return harmless(text)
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

// harmless keeps text that a lambda chose from steering the terminal.
func harmless(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

func (a *app) printLog(entry sandbox.Log) { fmt.Fprintln(a.stderr, harmless(entry.String())) }

func (a *app) printWarning(text string) { fmt.Fprintln(a.stderr, "warning:", harmless(text)) }

// printOutput writes a result as it is, ending the line if the result does not.
func (a *app) printOutput(output string) error {
	_, err := io.WriteString(a.stdout, output)
	if err == nil && output != "" && !strings.HasSuffix(output, "\n") {
		_, err = io.WriteString(a.stdout, "\n")
	}
	return a.written(err)
}

func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	if isTerminal(a.stdout) {
		encoder.SetIndent("", "  ")
	}
	return a.written(encoder.Encode(value))
}

// written turns a failure to write the result into that of the command.
func (a *app) written(err error) error {
	if err == nil {
		return nil
	}
	a.printError("", fmt.Errorf("writing the result: %w", err))
	return exitFailed
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
