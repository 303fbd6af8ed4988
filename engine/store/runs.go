package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// The statuses of what has not ended, beside those of package engine.
const (
	// Running is a run that some process is at work on.
	Running engine.Status = "running"
	// Interrupted is a run whose end was never stored, as when its process was killed.
	Interrupted engine.Status = "interrupted"
	// Pending is a task of a running run that has not finished. In an interrupted run it is cancelled.
	Pending engine.Status = "pending"
)

// A Run is the summary of a recorded run. Of one that was resumed, it tells of the last time.
// As JSON, it is what "sluice runs --json" prints.
type Run struct {
	ID     string `json:"runId"`
	Name   string `json:"name"`
	Format string `json:"format"`
	// File is absolute, or empty for a workflow that came from no file.
	File string `json:"file,omitempty"`
	// Dir is the working directory of the tasks.
	Dir        string         `json:"dir"`
	Status     engine.Status  `json:"status"`
	Error      *sandbox.Error `json:"error,omitempty"`
	StartedAt  time.Time      `json:"startedAt"`
	DurationMs float64        `json:"durationMs"`
	Tokens     engine.Tokens  `json:"tokens,omitzero"`
	Tasks      Counts         `json:"taskCounts"`
	// Resumes is how often it was resumed.
	Resumes int `json:"resumes,omitempty"`

	// Policy holds the rights that it was given, before the workflow's own narrowed them.
	Policy    policies.Policy `json:"-"`
	Parallel  int             `json:"-"`
	Arguments `json:"-"`
}

// Arguments are what a run was started with, kept for whoever resumes it.
type Arguments struct {
	// These are what its workflow was read with, as in formats.Options.
	Prompt                string            `json:"prompt,omitempty"`
	Tool                  string            `json:"tool,omitempty"`
	Vars                  map[string]string `json:"vars,omitempty"`
	ClaudeSkipPermissions bool              `json:"claudeSkipPermissions,omitempty"`

	// Python is the interpreter that was named, as in sandbox.Options.
	Python string `json:"python,omitempty"`
}

// Counts says how many tasks a run lists, and how they ended. The cached ones count by their status too.
type Counts struct {
	Total     int `json:"total"`
	Succeeded int `json:"succeeded"`
	Failed    int `json:"failed"`
	Skipped   int `json:"skipped"`
	Cancelled int `json:"cancelled"`
	Cached    int `json:"cached"`
}

// summarise takes over how a run stands.
func (r *Run) summarise(result *engine.Result) {
	r.Status, r.Error, r.StartedAt, r.DurationMs, r.Tokens = result.Status, result.Error, result.StartedAt, result.DurationMs, result.Tokens
	byStatus, cached := map[engine.Status]int{}, 0
	for i := range result.Tasks {
		if byStatus[result.Tasks[i].Status]++; result.Tasks[i].Cached {
			cached++
		}
	}
	r.Tasks = Counts{
		Total: len(result.Tasks), Cached: cached, Succeeded: byStatus[engine.Success], Failed: byStatus[engine.Failure],
		Skipped: byStatus[engine.Skipped], Cancelled: byStatus[engine.Cancelled],
	}
}

// A Query picks runs. The zero value picks all.
type Query struct {
	// File, if set, is the absolute path of their workflow.
	File string
	// Limit, unless zero, bounds their number, after Offset of them were passed over.
	Limit, Offset int
}

// Runs lists runs, newest first. A resumed run keeps its place.
func (s *Store) Runs(ctx context.Context, query Query) ([]Run, error) {
	where := "WHERE file = ?"
	if query.File == "" {
		where = "WHERE '' = ?"
	}
	return s.list(ctx, where+" ORDER BY seq DESC LIMIT ? OFFSET ?", query.File, cmp.Or(query.Limit, -1), query.Offset)
}

// Find returns the one run whose id starts as given, or for "last" the newest.
func (s *Store) Find(ctx context.Context, idPrefixOrLast string) (Run, error) {
	var runs []Run
	var err error
	switch id := idPrefixOrLast; id {
	case "":
	case "last":
		runs, err = s.Runs(ctx, Query{Limit: 1})
	default:
		runs, err = s.list(ctx, "WHERE id >= ? AND id < ? ORDER BY id LIMIT 2", id, id+"\U0010FFFF")
	}
	switch {
	case err != nil:
		return Run{}, err
	case len(runs) == 0:
		return Run{}, noSuchRun(idPrefixOrLast)
	case len(runs) > 1 && runs[0].ID != idPrefixOrLast:
		return Run{}, fmt.Errorf("several runs start with %q, such as %s and %s: give more of the id", idPrefixOrLast, runs[0].ID, runs[1].ID)
	}
	return runs[0], nil
}

func noSuchRun(id string) error { return fmt.Errorf("run %q is %w", id, ErrNotFound) }

func (s *Store) list(ctx context.Context, clauses string, args ...any) ([]Run, error) {
	runs := []Run{}
	err := s.each(ctx, func(rows *sql.Rows) error {
		runs = append(runs, Run{})
		return rows.Scan(asRun{&runs[len(runs)-1]})
	}, "SELECT summary FROM runs "+clauses, args...)
	if err != nil {
		return nil, s.failed("read", err)
	}
	for i := range runs {
		if runs[i].Status != Running {
			continue
		}
		result, err := s.result(ctx, runs[i].ID, false)
		if err == nil {
			runs[i].summarise(result)
		} else if !errors.Is(err, ErrNotFound) { // it was pruned meanwhile
			return nil, err
		}
	}
	return runs, nil
}

// A runRow is a row of runs.
type runRow struct {
	seq     int64
	summary Run
	inputs  storedInputs
	output  text
}

func (s *Store) row(ctx context.Context, runID string) (row runRow, err error) {
	err = s.db.QueryRowContext(ctx, "SELECT seq, summary, inputs, output FROM runs WHERE id = ?", runID).
		Scan(&row.seq, asRun{&row.summary}, asJSON{&row.inputs}, asJSON{&row.output})
	if errors.Is(err, sql.ErrNoRows) {
		err = noSuchRun(runID)
	}
	return row, s.failed("read", err)
}

// currentRow is row, with a run that lost its process marked as [Interrupted].
func (s *Store) currentRow(ctx context.Context, runID string) (runRow, error) {
	row, err := s.row(ctx, runID)
	if err != nil || row.summary.Status != Running {
		return row, err
	}
	if live, err := s.isLive(runID); live || err != nil {
		return row, s.failed("read", err)
	}
	// It may have ended, or been resumed, since the first look.
	resumes := row.summary.Resumes
	if row, err = s.row(ctx, runID); row.summary.Status == Running && row.summary.Resumes == resumes {
		row.summary.Status = Interrupted
	}
	return row, err
}

// asJSON scans a column of JSON into a value.
type asJSON struct{ value any }

func (j asJSON) Scan(column any) error {
	data, _ := column.(string)
	return json.Unmarshal([]byte(data), j.value)
}

// asRun scans runs.summary.
type asRun struct{ run *Run }

func (r asRun) Scan(column any) error {
	var stored storedRun
	err := asJSON{&stored}.Scan(column)
	*r.run = stored.Run
	r.run.Policy, r.run.Parallel, r.run.Arguments = stored.Policy, stored.Parallel, stored.Arguments
	return err
}
