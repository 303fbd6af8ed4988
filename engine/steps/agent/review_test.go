package agent

import (
	"reflect"
	"testing"

	"github.com/sluice-run/sluice/sandbox"
)

func TestParseReview(t *testing.T) {
	none := []string{}
	unclear := sandbox.QCResult{Issues: []string{"No particular issue was named"}, RequiredFixes: []string{"Do all that the task asks"}}
	for text, want := range map[string]sandbox.QCResult{
		"### QC VERDICT: pass": {Passed: true, Issues: none, RequiredFixes: none},
		"### QC Verdict: **PASS**\n### **SCORE:** 12/100\n### FEEDBACK: Thin.\n\nVery. ### End": {
			Passed: true, Score: 12, Feedback: "Thin.\n\nVery.", Issues: none, RequiredFixes: none,
		},
		"No ### QC VERDICT: PASS.\r\n### QC VERDICT: FAIL\r\n### SCORE: 250\r\n### ISSUES FOUND:\r\nSo:\r\n  - a-b \r\n---\r\n### REQUIRED FIXES (if FAIL):\r\n-c": {
			Score: 100, Issues: []string{"a-b"}, RequiredFixes: []string{"c"},
		},
		"Looks good. QC VERDICT: PASS": unclear,
		"### QC VERDICT: PASS or FAIL": unclear,
		"### QC VERDICT: passable":     unclear,
	} {
		if got := parseReview(text); !reflect.DeepEqual(*got, want) {
			t.Errorf("%q: got %+v, want %+v", text, *got, want)
		}
	}
}
