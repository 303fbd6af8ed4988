package suite

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Time     string      `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Logs    string        `xml:"system-err,omitempty"`
}

// A junitProblem's text is not CDATA, since only character data is cleared of what XML cannot hold.
type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// WriteJUnit writes verdicts to a file, as the XML that CI systems read.
func WriteJUnit(path string, verdicts []Verdict) error {
	all := junitSuite{Name: "sluice", Tests: len(verdicts)}
	var seconds float64
	for i := range verdicts {
		v := &verdicts[i]
		var logs strings.Builder
		for _, log := range v.Logs {
			logs.WriteString(log.String() + "\n")
		}
		entry := junitCase{
			Name: filepath.ToSlash(v.Case.Name), Class: filepath.ToSlash(v.Case.Subject),
			Time: fmt.Sprintf("%.3f", v.Duration.Seconds()), Logs: logs.String(),
		}
		switch problem := (&junitProblem{v.Reason, v.Details}); v.Status {
		case Failed:
			entry.Failure, all.Failures = problem, all.Failures+1
		case Invalid:
			entry.Error, all.Errors = problem, all.Errors+1
		case Passed, Updated:
		}
		all.Cases, seconds = append(all.Cases, entry), seconds+v.Duration.Seconds()
	}
	all.Time = fmt.Sprintf("%.3f", seconds)
	data, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: all}, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err == nil {
		err = os.WriteFile(path, []byte(xml.Header+string(data)+"\n"), 0o666)
	}
	if err != nil {
		return fmt.Errorf("writing the JUnit report: %w", err)
	}
	return nil
}
