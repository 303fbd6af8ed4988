package formats_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/engine/formats"
)

func TestAnyWorkflowIsOneTool(t *testing.T) {
	path := filepath.Join(t.TempDir(), "daily report.json")
	if err := os.WriteFile(path, []byte(`{"tasks": [{"id": "ask", "prompt": "Why?"}]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	set, err := formats.LoadTools(path, formats.Options{})
	if err != nil {
		t.Fatal(err)
	}
	tool := set.Tools[0]
	if tool.Name != "daily_report" || tool.NeedsShell {
		t.Errorf("got %+v", tool)
	}
	workflow, pins, err := tool.Workflow([]byte(`{"pins": {"ask": "Because."}}`))
	if err != nil || workflow.Tasks[0].ID != "ask" || pins["ask"] != "Because." {
		t.Errorf("got %+v, %v, %v", workflow, pins, err)
	}
	for arguments, want := range map[string]string{`{"prompt": "x"}`: `takes no "prompt"`, `{"pins": {"ask": 1}}`: `"pins"`, `7`: "an object"} {
		if _, _, err := tool.Workflow([]byte(arguments)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", arguments, err)
		}
	}
}
