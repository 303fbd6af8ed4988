package formats_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/formats"
	"github.com/sluice-run/sluice/engine/steps"
)

const samplesDir = "testdata/samples"

// samples returns a workflow of each shape, by name. Between them they have a mapping of every sort.
func samples(t testing.TB) map[string]string {
	all := map[string]string{}
	for _, name := range []string{"mimir.json", "mimir-list.json", "swarmsdk.yml", "swarm.yml", "prodigy.yml", "prodigy-steps.yml", "pforge.yaml"} {
		all[name] = readSample(t, name)
	}
	return all
}

func readSample(t testing.TB, name string) string {
	data, err := os.ReadFile(filepath.Join(samplesDir, name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func checking() formats.Options {
	registry := steps.Standard()
	registry["deploy"] = engine.StepFunc(nil)
	return formats.Options{Check: true, Steps: registry, Dir: samplesDir}
}

func TestAWorkflowReadsTheSameHoweverItIsSaved(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "Mes données (2)")
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	// load saves a workflow and the files that it names in one way, and returns what that is read as.
	load := func(name, savedAs, lineEnd string, as encoding.Encoding) (string, error) {
		for from, to := range map[string]string{name: savedAs, "writer.md": "writer.md", "whisper.js": "whisper.js"} {
			data, err := as.NewEncoder().Bytes([]byte(strings.ReplaceAll(readSample(t, from), "\n", lineEnd)))
			if err == nil {
				err = os.WriteFile(filepath.Join(dir, to), data, 0o600)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		workflow, err := formats.Load(filepath.Join(dir, savedAs), checking())
		if err != nil {
			return "", err
		}
		lowered, err := json.Marshal(workflow)
		return strings.ReplaceAll(fmt.Sprint(string(lowered), workflow.Warnings), savedAs, name), err
	}
	for name := range samples(t) {
		want, err := load(name, name, "\n", unicode.UTF8)
		if err != nil || !strings.HasSuffix(want, "[]") {
			t.Fatalf("%s is not clean: %v: %s", name, err, want)
		}
		for _, as := range []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)} {
			if got, err := load(name, strings.ToUpper(name), "\r\n", as); got != want {
				t.Errorf("%s as %v: %v\n got %s\nwant %s", name, as, err, got, want)
			}
		}
		for _, as := range []encoding.Encoding{charmap.Windows1252, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)} {
			_, err := load(name, name, "\n", as)
			expectAll(t, err, "save the file as UTF-8")
		}
	}
}

// said returns the problems and the warnings of a text.
func said(name, text string) string {
	options := checking()
	options.Name, options.Policy = name, options.Policy.AllowRead(samplesDir)
	workflow, err := formats.Parse([]byte(text), options)
	if workflow == nil {
		return fmt.Sprint(err)
	}
	return fmt.Sprint(err, workflow.Warnings)
}

func TestEveryMisspeltKeyGetsASuggestion(t *testing.T) {
	key := regexp.MustCompile(`(?m)(?:^|[ {"])([a-z]\w+)"?:\s`)
	ownNames := regexp.MustCompile(`^(writer|editor|draft|publish)$`)
	for name, text := range samples(t) {
		for _, match := range key.FindAllStringSubmatchIndex(text, -1) {
			word, end := text[match[2]:match[3]], match[3]
			if ownNames.MatchString(word) {
				continue
			}
			if got := said(name, text[:end]+text[end-1:]); !strings.Contains(got, fmt.Sprintf("did you mean %q?", word)) {
				t.Errorf("%s, line %d: %q with its last letter twice gives:\n%s", name, 1+strings.Count(text[:end], "\n"), word, got)
			}
		}
	}
}

func TestAMisspeltNameGetsASuggestion(t *testing.T) {
	for _, c := range []struct{ sample, before, name string }{
		{"mimir.json", `"dependencies": ["`, "draft"},
		{"mimir.json", `"taskType": "`, "transformer"},
		{"mimir.json", `"lambdaId": "`, "lines"},
		{"mimir.json", `"lambdaLanguage": "`, "typescript"},
		{"mimir.json", `"language": "`, "python"},
		{"swarmsdk.yml", "start_node: ", "draft"},
		{"swarmsdk.yml", "dependencies: [", "draft"},
		{"swarmsdk.yml", "delegates_to: [", "editor"},
		{"swarm.yml", "lead: ", "editor"},
		{"prodigy.yml", "backoff: ", "linear"},
		{"prodigy.yml", "on_item_failure: ", "skip"},
		{"pforge.yaml", "{tool: ", "announce"},
		{"pforge.yaml", "type: ", "pipeline"},
		{"pforge.yaml", "type: ", "integer"},
	} {
		text := strings.Replace(readSample(t, c.sample), c.before+c.name, c.before+c.name+"s", 1)
		expectAll(t, said(c.sample, text), fmt.Sprintf("did you mean %q?", c.name))
	}
}

func TestAMisspeltArgumentOrFileGetsASuggestion(t *testing.T) {
	_, err := formats.Load(samplesDir+"/pforge.yaml", formats.Options{Tool: "anounce"})
	expectAll(t, err, `Tool not found: anounce; did you mean "announce"?`)
	workflow, _ := formats.Load(samplesDir+"/pforge.yaml", formats.Options{Tool: "whisper", Vars: map[string]string{"n": "2"}})
	expectAll(t, workflow.Warnings, `has no parameter "n"; did you mean "N"?`)

	dir := t.TempDir()
	for name, text := range map[string]string{"whisper.js": "", "flow.yml": "- lambda: wisper.js"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	_, err = formats.Load(filepath.Join(dir, "flow.yml"), formats.Options{})
	expectAll(t, err, `did you mean "whisper.js"?`)
}
