// These tests run the examples of README.md and docs/*.md. Each page has a
// folder of its own, with a copy of testdata/examples, and is read from the top.
//
// A fenced block is a file if its first line is a comment with only a name
// ("// merge.js", "# flow.yml"), or if the line before it ends in one ("`flow.json`:").
//
// A console block is a session of sh. A line that starts with "$ " is a command,
// which may go on in lines that start with "> ". What follows is its standard
// output and error. There, "…" stands for any text, or alone on a line for any
// lines; durations and run ids may differ; and the folder is /home/you.
// A command that shows no output may print anything, but must succeed.
//
// A go block is a part of an example_test.go, so that it compiles and runs there.
// Indentation aside, only "…" differs.
//
// Commands that cannot be run here go in a block that says why after its
// language, where no reader sees it: "```sh needs a model".

package main

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

const repository = "../.."

type page struct {
	path string
	// prose is the text with the lines of its blocks left empty.
	prose  string
	blocks []block
}

type block struct {
	line           int
	language, text string
	file           string
	needsMore      bool
}

func readPages(t *testing.T) (pages []page) {
	paths, err := filepath.Glob(repository + "/docs/*.md")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	for _, path := range append(paths, repository+"/README.md") {
		pages = append(pages, readPage(t, path))
	}
	return pages
}

func readPage(t *testing.T, path string) page {
	data, err := os.ReadFile(path)
	must(t, err)
	fence := regexp.MustCompile("(?ms)^( *)```(\\w*)([^\n]*)\n(.*?)^ *```$")
	namedInside := regexp.MustCompile(`^(?://|#) ([\w-][\w./-]*\.\w+)\n`)
	namedBefore := regexp.MustCompile("`([\\w-][\\w./-]*\\.\\w+)`:\n+$")
	p, rest := page{path: path}, string(data)
	for at := fence.FindStringSubmatchIndex(rest); at != nil; at = fence.FindStringSubmatchIndex(rest) {
		part := func(i int) string { return rest[at[2*i]:at[2*i+1]] }
		p.prose += rest[:at[0]]
		b := block{
			line: strings.Count(p.prose, "\n") + 1, language: part(2), needsMore: strings.HasPrefix(part(3), " needs "),
			text: strings.ReplaceAll("\n"+part(4), "\n"+part(1), "\n")[1:],
		}
		if name := namedInside.FindStringSubmatch(b.text); name != nil {
			b.file = name[1]
		} else if name := namedBefore.FindStringSubmatch(rest[:at[0]]); name != nil {
			b.file = name[1]
		}
		p.blocks = append(p.blocks, b)
		p.prose += strings.Repeat("\n", strings.Count(part(0), "\n"))
		rest = rest[at[1]:]
	}
	p.prose += rest
	return p
}

func TestDocsExamples(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples are written for sh")
	}
	examples := readGoExamples(t)
	for _, p := range readPages(t) {
		t.Run(filepath.Base(p.path), func(t *testing.T) {
			t.Parallel()
			home, err := filepath.EvalSymlinks(t.TempDir())
			must(t, err)
			copyExamples(t, home)
			for _, b := range p.blocks {
				switch {
				case b.needsMore:
				case b.language == "console":
					runSession(t, home, b)
				case b.language == "go" && !isPartOf(examples, b.text):
					t.Errorf("line %d: this is no part of an example_test.go", b.line)
				case b.language == "sh" && b.file == "":
					t.Errorf("line %d: make this a console block, or say what it needs", b.line)
				case b.file != "":
					writeFile(t, filepath.Join(home, b.file), []byte(b.text))
				}
			}
		})
	}
}

func writeFile(t *testing.T, path string, data []byte) {
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, data, 0o666))
}

func copyExamples(t *testing.T, to string) {
	tree := os.DirFS(repository)
	must(t, fs.WalkDir(tree, "testdata/examples", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && entry.Name() == "node_modules":
			err = fs.SkipDir
		case entry.Type().IsRegular():
			var data []byte
			data, err = fs.ReadFile(tree, path)
			writeFile(t, filepath.Join(to, path), data)
		}
		return err
	}))
}

// readGoExamples returns the text of each example_test.go in the tree.
func readGoExamples(t *testing.T) (texts []string) {
	for _, pattern := range []string{"/*/", "/*/*/", "/*/*/*/"} {
		paths, err := filepath.Glob(repository + pattern + "example_test.go")
		must(t, err)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			must(t, err)
			texts = append(texts, string(data))
		}
	}
	return texts
}

func isPartOf(sources []string, snippet string) bool {
	words := strings.Fields(regexp.QuoteMeta(snippet))
	part := regexp.MustCompile(`(?s)` + strings.ReplaceAll(strings.Join(words, `\s+`), "…", ".*"))
	return slices.ContainsFunc(sources, part.MatchString)
}

// An exchange is a command of a session, and the output that the page shows.
type exchange struct{ command, shown string }

func readSession(t *testing.T, b block) (session []exchange) {
	for line := range strings.Lines(b.text) {
		switch last := len(session) - 1; {
		case strings.HasPrefix(line, "$ "):
			session = append(session, exchange{command: line[2:]})
		case last < 0:
			t.Fatalf("line %d: a console block starts with a command", b.line)
		case strings.HasPrefix(line, "> ") && session[last].shown == "":
			session[last].command += line[2:]
		default:
			session[last].shown += line
		}
	}
	return session
}

func runSession(t *testing.T, home string, b block) {
	session, script := readSession(t, b), ""
	for _, each := range session {
		script += "{ " + each.command + `} 2>&1; status=$?; printf '\0%d\0' $status; (exit $status)` + "\n"
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	shell := exec.CommandContext(ctx, "sh", "-c", script+"true")
	shell.Dir, shell.WaitDelay = home, time.Second
	shell.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "SLUICE_HOME=" + filepath.Join(home, ".sluice"), "TZ=UTC", "LANG=en_US.UTF-8",
		"GOCACHE=" + goCache(t), "GOFLAGS=-trimpath", "GORACE=" + os.Getenv("GORACE"),
	}
	printed, err := shell.CombinedOutput()
	results := strings.Split(strings.ReplaceAll(string(printed), home, "/home/you"), "\x00")
	if err != nil || len(results) != 2*len(session)+1 {
		t.Fatalf("line %d: the session broke off (%v):\n%s", b.line, err, printed)
	}
	for i, each := range session {
		output, status := results[2*i], results[2*i+1]
		if each.shown == "" && status != "0" {
			t.Errorf("line %d: $ %sended with status %s:\n%s", b.line, each.command, status, output)
		} else if each.shown != "" && !shows(each.shown, output) {
			t.Errorf("line %d: $ %sprinted:\n%s\nand the page shows:\n%s", b.line, each.command, output, each.shown)
		}
	}
}

// shows reports whether a page's text stands for a command's output.
func shows(shown, output string) bool {
	varying := regexp.MustCompile(`(?m)\b[0-9a-f]{16}\b|\b[0-9][0-9.]*m?s\b|"durationMs": ?[0-9.]+`)
	steady := func(text string) string {
		text = regexp.MustCompile(`(?m) +$`).ReplaceAllString(text, "")
		return varying.ReplaceAllString(strings.TrimRight(text, "\n"), "~") + "\n"
	}
	pattern := regexp.MustCompile(`(?m)^ *…\n`).ReplaceAllLiteralString(regexp.QuoteMeta(steady(shown)), `(.*\n)*`)
	return regexp.MustCompile(`^` + strings.ReplaceAll(pattern, "…", ".*") + `$`).MatchString(steady(output))
}

func TestShownOutputAllowsOnlyForWhatVaries(t *testing.T) {
	const output = "ok a (0.4ms)\nok b (12ms)\nrun 5f0c1e7ab2d94c10 gave 7"
	for shown, want := range map[string]bool{
		"ok a (1.2s)\nok b (3ms)\nrun 0123456789abcdef gave 7\n": true,
		"…\nrun … gave 7\n":                                      true,
		"…\nrun … gave 8\n":                                      false,
		"ok a … gave 7\n":                                        false,
		"ok a (0.4ms)\n":                                         false,
	} {
		if shows(shown, output) != want {
			t.Errorf("%q: want %v", shown, want)
		}
	}
}
