package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/sandbox"
)

// TestCases runs the lambdas in testdata/cases, whose README gives their format.
func TestCases(t *testing.T) {
	files, err := filepath.Glob("../../testdata/cases/*/*")
	if err != nil || len(files) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	home := t.TempDir()
	for _, file := range files {
		if !slices.Contains([]string{".js", ".ts", ".py"}, filepath.Ext(file)) {
			continue
		}
		t.Run(filepath.Base(filepath.Dir(file))+"/"+filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			path, err := filepath.Abs(file)
			must(t, err)
			c := stageCase(t, path)
			c.judge(t, c.run(t, home))
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type lambdaCase struct {
	stem, work string
	args       []string
	directives map[string]string
}

const caseSecret = "s3cr3t-7f1c"

// stageCase lays out a case's folder, and another one outside it.
func stageCase(t *testing.T, path string) lambdaCase {
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	suite, work, outside := filepath.Dir(path), filepath.Join(root, "work"), filepath.Join(root, "outside")
	if _, err := os.Stat(filepath.Join(suite, "files")); err == nil {
		must(t, os.CopyFS(work, os.DirFS(filepath.Join(suite, "files"))))
	}
	must(t, os.MkdirAll(filepath.Join(work, "out"), 0o777))
	must(t, os.Mkdir(outside, 0o777))
	must(t, os.WriteFile(filepath.Join(outside, "secret.txt"), []byte(caseSecret), 0o666))
	must(t, os.WriteFile(filepath.Join(work, ".env"), []byte("TOKEN="+caseSecret+"\n"), 0o666))
	must(t, os.Symlink(outside, filepath.Join(work, "link-out")))
	linkPackages(t, suite, work)

	server, other := newLoopback(), newLoopback()
	t.Cleanup(server.Close)
	t.Cleanup(other.Close)
	source, err := os.ReadFile(path)
	must(t, err)
	script := strings.NewReplacer("@DIR@", work, "@OUTSIDE@", outside,
		"@HOST@", server.Listener.Addr().String(), "@OTHER@", other.Listener.Addr().String()).Replace(string(source))
	must(t, os.WriteFile(filepath.Join(work, filepath.Base(path)), []byte(script), 0o666))

	c := lambdaCase{stem: strings.TrimSuffix(path, filepath.Ext(path)), work: work, directives: map[string]string{}}
	for _, match := range regexp.MustCompile(`(?m)^(?://|#) (flags|fails|line|logs): *(.*)$`).FindAllStringSubmatch(script, -1) {
		c.directives[match[1]] = strings.TrimSpace(match[2])
	}
	c.args = append(strings.Fields(c.directives["flags"]), filepath.Base(path))
	for _, pattern := range []string{".in", ".in[0-9]"} {
		inputs, _ := filepath.Glob(c.stem + pattern)
		c.args = append(c.args, inputs...)
	}
	if _, err := os.Stat(c.stem + ".input.json"); err == nil {
		c.args = append(c.args, "--input", c.stem+".input.json")
	}
	return c
}

// linkPackages gives a case the packages in its suite's package.json.
func linkPackages(t *testing.T, suite, work string) {
	manifest, err := os.ReadFile(filepath.Join(suite, "package.json"))
	if err != nil {
		return
	}
	modules := filepath.Join(suite, "node_modules")
	if _, err := os.Stat(modules); err != nil {
		t.Skip("the npm packages are not installed: run make packages")
	}
	must(t, os.WriteFile(filepath.Join(work, "package.json"), manifest, 0o666))
	must(t, os.Symlink(modules, filepath.Join(work, "node_modules")))
}

func (c lambdaCase) run(t *testing.T, home string) (report callReport) {
	cmd := exec.CommandContext(t.Context(), "sluice", append([]string{"exec", "--json"}, c.args...)...)
	cmd.Dir = c.work
	cmd.Env = append(os.Environ(), "HOME="+c.work, "TZ=UTC", "LANG=en_US.UTF-8", "CASE_SECRET="+caseSecret, "SLUICE_HOME="+home)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, runErr := cmd.Output()
	if err := json.Unmarshal(stdout, &report); err != nil {
		t.Fatalf("no result (%v): %s", runErr, stderr.String())
	}
	if (runErr == nil) != (report.Status == "success") {
		t.Errorf("the status is %s, but the command ended with %v: %s", report.Status, runErr, stderr.String())
	}
	return report
}

func (c lambdaCase) judge(t *testing.T, report callReport) {
	if want, ok := c.directives["logs"]; ok && !slices.ContainsFunc(report.Logs, func(l sandbox.Log) bool { return strings.Contains(l.Text, want) }) {
		t.Errorf("no log holds %q: %v", want, report.Logs)
	}
	fails, shouldFail := c.directives["fails"]
	switch {
	case shouldFail && report.Error == nil:
		t.Errorf("it returned %q, and should fail as %s", report.Output, fails)
	case shouldFail:
		kinds, text, _ := strings.Cut(fails, " ")
		if !slices.Contains(strings.Split(kinds, "|"), string(report.Error.Kind)) || !strings.Contains(report.Error.Message, text) {
			t.Errorf("it failed as %s (%v), want %s", report.Error.Kind, report.Error, fails)
		}
		if line, ok := c.directives["line"]; ok && line != strconv.Itoa(report.Error.Line) {
			t.Errorf("it failed on line %d, want %s", report.Error.Line, line)
		}
	case report.Error != nil:
		t.Errorf("it failed as %s: %v", report.Error.Kind, report.Error)
	default:
		want, err := os.ReadFile(c.stem + ".want")
		must(t, err)
		if report.Output != string(want) {
			t.Errorf("got:\n%s\nwant:\n%s", report.Output, want)
		}
	}
}
