package prodigy

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sluice-run/sluice/engine/internal/formats/prodigy/internal/vars"
	"github.com/sluice-run/sluice/policies"
)

// record keeps a try's results as variables. A try whose output does not fit its format fails.
func (t *turn) record(last try) try {
	value, err := convert(last.stdout, t.CaptureFormat, t.job.Policy)
	if err != nil && last.err == nil {
		last.err = invalid("capture_format", err)
	}
	for _, name := range t.CaptureAs {
		c := capture{Value: value, Stdout: last.stdout, Stderr: last.stderr, ExitCode: last.exitCode, Success: last.err == nil}
		if t.settings.Durations {
			c.Duration = last.duration.Round(time.Millisecond).Seconds()
		}
		t.Captures[name] = c
	}
	t.summarise(last, last.stdout)
	return last
}

func (t *turn) summarise(last try, output string) {
	names := []string{"last", t.ID}
	if t.Shell != "" {
		names = append(names, "shell")
	} else if t.Claude != "" {
		names = append(names, "claude")
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return name == "" }) {
		t.Steps[name] = summary{Output: output, ExitCode: last.exitCode, Success: last.err == nil}
	}
}

// convert returns an output as the JSON of a capture_format, or nil for a text.
func convert(output, format string, policy policies.Policy) ([]byte, error) {
	switch format {
	case "", "string":
		return nil, nil
	case "lines":
		lines, err := linesOf(output, policy)
		return vars.Encode(lines), err
	}
	value, err := vars.Parse(output)
	number, isNumber := vars.Number(vars.Of(output))
	switch {
	case format == "json" && err != nil:
		return nil, fmt.Errorf("the output is not JSON: %w", err)
	case format == "json", format == "boolean" && value.IsBool(), format == "number" && isNumber && err == nil:
		return []byte(value.Raw), nil
	case format == "number" && isNumber:
		return vars.Encode(number), nil
	}
	return nil, fmt.Errorf("the output %.80q is not a %s", output, format)
}

// linesOf returns the lines of a text, without their ends.
func linesOf(text string, policy policies.Policy) ([]string, error) {
	lines := []string{}
	if most := policy.Max(policies.LimitValues); int64(strings.Count(text, "\n")) >= most {
		return lines, policies.LimitValues.Exceeded(most)
	}
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
	}
	return lines, nil
}
