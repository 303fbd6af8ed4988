package store

import (
	"cmp"
	"database/sql"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/internal/llm/llmtest"
	"github.com/sluice-run/sluice/policies"
)

var record = flag.Bool("record", false, "write the dump of a new version of the store, and add new fields to their list")

// project is where the recorded runs took place. Only recording needs it to exist.
const project = "/project"

// sample returns how a file in testdata/workflows is run.
func sample(name string) Launch {
	arguments := map[string]Arguments{
		"mimir.json":   {Python: "/usr/bin/python3"},
		"prodigy.yml":  {Vars: map[string]string{"WORD": "given"}, ClaudeSkipPermissions: true},
		"swarmsdk.yml": {Prompt: "Go"},
		"pforge.yaml":  {Tool: "twice"},
	}[name]
	policy := policies.Policy{Shell: true}.AllowRead(project)
	workflow := must(formats.Parse(must(os.ReadFile(filepath.Join("testdata", "workflows", name))), formats.Options{
		Name: name, Dir: project, Policy: policy, Prompt: arguments.Prompt, Tool: arguments.Tool, Vars: arguments.Vars,
		ClaudeSkipPermissions: arguments.ClaudeSkipPermissions,
	}))
	launch := Launch{Workflow: workflow, File: project + "/" + name, Arguments: arguments, Options: engine.Options{Policy: policy, Dir: project, Parallel: 1}}
	if name == "mimir.json" {
		launch.Options.Pins = map[string]string{"pinned": "abc"}
	}
	return launch
}

func startModel(t *testing.T) {
	llmtest.New(t, llmtest.Rule{When: []string{"Reviewer"}, Reply: "### QC VERDICT: PASS\n### SCORE: 90"}, llmtest.Rule{Reply: "draft"}).Setenv()
}

// TestRecord makes the dump that the tests of frozen stores read.
func TestRecord(t *testing.T) {
	path := fmt.Sprintf("testdata/version%d.sql", len(migrations()))
	if _, err := os.Stat(path); !*record || err == nil {
		t.Skip("it records only under -record, and no version twice")
	}
	if err := cmp.Or(os.Mkdir(project, 0o700), os.WriteFile(project+"/note.txt", []byte("one\xff"), 0o600)); err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(project)
	startModel(t)
	f, ctx := newFixture(t, t.TempDir()), t.Context()
	f.record(ctx, f.record(ctx, "", sample("mimir.json")).RunID, sample("mimir.json"))
	for _, name := range []string{"mimir.json", "prodigy.yml", "swarmsdk.yml", "pforge.yaml"} {
		f.record(ctx, "", sample(name))
	}
	killed := must(f.Begin(ctx))
	must(killed.Run(ctx, f.runner, Launch{Workflow: chain("return 1", "return 2"), Options: engine.Options{Dir: project, OnEvent: func(event engine.Event) {
		if event.Type == engine.TaskFinished {
			killed.err = os.ErrClosed // so that nothing more is written
		}
	}}}))
	_ = killed.Close() // which tells of that

	dump := fmt.Sprintf("-- A store of version %d. Never change this file.\nPRAGMA user_version = %[1]d;\n", len(migrations()))
	dump += strings.Join(f.column("SELECT sql || ';' FROM sqlite_schema WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite_%'"), "\n") + "\n"
	for _, table := range f.column("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'") {
		values := strings.Join(f.column("SELECT 'quote(' || name || ')' FROM pragma_table_info(?)", table), " || ', ' || ")
		for _, row := range f.column("SELECT " + values + " FROM " + table) {
			dump += "INSERT INTO " + table + " VALUES (" + row + ");\n"
		}
	}
	if err := os.WriteFile(path, []byte(dump), 0o666); err != nil {
		t.Fatal(err)
	}
}

// column returns the one column of a query.
func (f fixture) column(query string, args ...any) (values []string) {
	if err := f.each(f.tb.Context(), func(rows *sql.Rows) error {
		values = append(values, "")
		return rows.Scan(&values[len(values)-1])
	}, query, args...); err != nil {
		f.tb.Fatal(err)
	}
	return values
}
