package policies

import (
	"fmt"
	"maps"
	"strconv"
)

// A Limit names a bound other than time and memory. Its flag is --max-NAME.
type Limit string

// The limits. Those on fetching, files and logs count within one call.
const (
	LimitScript       Limit = "script"
	LimitWorkflow     Limit = "workflow"
	LimitValues       Limit = "values"
	LimitTasks        Limit = "tasks"
	LimitNesting      Limit = "nesting"
	LimitInput        Limit = "input"
	LimitOutput       Limit = "output"
	LimitLogs         Limit = "logs"
	LimitFetchBody    Limit = "fetch-body"
	LimitFetches      Limit = "fetches"
	LimitOpenFiles    Limit = "open-files"
	LimitWritten      Limit = "written"
	LimitDecompressed Limit = "decompressed"
)

type limitFacts struct {
	limit    Limit
	what     string
	isSize   bool
	standard int64
}

var limitTable = [...]limitFacts{
	{LimitScript, "the size of a script", true, int64(32 * MiB)},
	{LimitWorkflow, "the size of a workflow", true, int64(128 * MiB)},
	{LimitValues, "the number of values in a file", false, 3_000_000},
	{LimitTasks, "the number of tasks", false, 250_000},
	{LimitNesting, "the depth of nesting", false, 1000},
	{LimitInput, "the size of an input", true, int64(128 * MiB)},
	{LimitOutput, "the size of an output", true, int64(64 * MiB)},
	{LimitLogs, "the size of the logs", true, int64(MiB)},
	{LimitFetchBody, "the size of an HTTP body", true, int64(64 * MiB)},
	{LimitFetches, "the number of fetches", false, 1000},
	{LimitOpenFiles, "the number of open files", false, 256},
	{LimitWritten, "the bytes written", true, int64(GiB)},
	{LimitDecompressed, "the size of decompressed data", true, int64(256 * MiB)},
}

// AllLimits lists the limits.
func AllLimits() []Limit {
	all := make([]Limit, len(limitTable))
	for i, facts := range limitTable {
		all[i] = facts.limit
	}
	return all
}

func (l Limit) facts() limitFacts {
	for _, facts := range limitTable {
		if facts.limit == l {
			return facts
		}
	}
	return limitFacts{}
}

// Max returns the value of a limit under this policy.
func (p Policy) Max(limit Limit) int64 {
	if value := p.Limits[limit]; value > 0 {
		return value
	}
	return limit.facts().standard
}

// WithLimit returns p with a limit set.
func (p Policy) WithLimit(limit Limit, value int64) Policy {
	limits := map[Limit]int64{}
	maps.Copy(limits, p.Limits)
	limits[limit] = value
	p.Limits = limits
	return p
}

// Description says what the limit bounds, such as "the size of a script".
func (l Limit) Description() string { return l.facts().what }

// Parse reads a value for the limit: a size or a count, as fits.
func (l Limit) Parse(text string) (int64, error) {
	if l.facts().isSize {
		size, err := ParseSize(text)
		return int64(size), err
	}
	count, err := strconv.ParseInt(text, 10, 32)
	if err != nil || count < 1 {
		return 0, fmt.Errorf("%q is not a whole number above zero", text)
	}
	return count, nil
}

// Format writes a value as Parse reads it.
func (l Limit) Format(value int64) string {
	if l.facts().isSize {
		return Size(value).String()
	}
	return strconv.FormatInt(value, 10)
}

// Exceeded returns the refusal for going past the limit, which stood at value.
func (l Limit) Exceeded(value int64) *Refusal {
	return &Refusal{
		Reason: fmt.Sprintf("Limit exceeded: %s may be at most %s", l.Description(), l.Format(value)),
		Fix:    "raise it with --max-" + string(l),
		Limit:  l,
	}
}
