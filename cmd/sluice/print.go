package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"

	"golang.org/x/term"

	"github.com/sluice-run/sluice/cmd/sluice/internal/render"
	"github.com/sluice-run/sluice/sandbox"
)

// printError writes each problem in err. The prefix says where it belongs, such as `report.json: task "a": `.
func (a *app) printError(prefix string, err error) { fmt.Fprint(a.stderr, render.Error(prefix, err)) }

func (a *app) printLog(entry sandbox.Log) { fmt.Fprintln(a.stderr, render.Harmless(entry.String())) }

func (a *app) printWarning(text string) { fmt.Fprintln(a.stderr, "warning:", render.Harmless(text)) }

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
	switch {
	case err == nil:
		return nil
	case errors.Is(err, syscall.EPIPE):
		return exitUnread
	}
	a.printError("", fmt.Errorf("writing the result: %w", err))
	return exitFailed
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// served turns a broken stream into the command's failure.
func (a *app) served(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	a.printError("", err)
	return exitFailed
}
