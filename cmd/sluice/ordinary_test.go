package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// ordinaryFiles has a file of each sort that the command reads, and each holds an accent.
func ordinaryFiles() map[string]string {
	return map[string]string{
		"main.JS":         "const text = `é\n`;\nreturn text.trim() + require('./helper.js') + require('./typed.ts').name + require('./data.JSON')[0];\n",
		"helper.js":       "module.exports =\n  'è';\n",
		"typed.ts":        "export const name: string =\n  'ê';\n",
		"data.JSON":       "[\n  \"ë\"\n]\n",
		"main.Ts":         "const text: string = `é\n`;\nreturn JSON.stringify(text);\n",
		"main.PY":         "import helper\nreturn repr('''é\n''' + helper.name)\n",
		"helper.py":       "name = \\\n  'è'\n",
		"first line.js":   "return tasks[0].workerOutput.split(/\\r?\\n/)[0]; // é\n",
		"notes.txt":       "café\nthé\n",
		"input.json":      "{\n  \"tasks\": [{\"workerOutput\": \"café\"}]\n}\n",
		"pins.json":       "{\n  \"ask\": \"café\"\n}\n",
		"flow.json":       "[\n  {\"id\": \"ask\", \"prompt\": \"é\"},\n  {\"id\": \"b\", \"taskType\": \"transformer\", \"dependencies\": [\"ask\"], \"lambdaFile\": \"first line.js\", \"lambdaLanguage\": \"JavaScript\"}\n]\n",
		"policy.YML":      "base: strict\nread:\n  - été\n",
		"été/a.txt":       "é",
		"probe.js":        "return ['été/a.txt', 'notes.txt'].map((path) => require('fs').existsSync(path)).join();\n",
		"map.yml":         "mode: mapreduce\nmap:\n  input: data.JSON\n  agent_template:\n    - python: |\n        return 'é' + input['prodigy']['item']\n",
		"cases/up.js":     "return tasks[0].workerOutput.trim().toUpperCase() + '\\nÉ\\n';\n",
		"cases/up.in":     "café\n",
		"cases/up.want":   "CAFÉ\nÉ\n",
		"cases/bad.js":    "throw new Error('no café');\n",
		"cases/bad.fails": "exception no café\n",
	}
}

// saveAs writes the files in a folder whose name has spaces and accents, and returns how to run the command there.
func saveAs(t *testing.T, as func(name string) encoding.Encoding, lineEnd string) func(args ...string) (stdout, stderr string) {
	dir := filepath.Join(t.TempDir(), "Mes données (2)")
	for name, text := range ordinaryFiles() {
		path := filepath.Join(dir, name)
		data, err := as(name).NewEncoder().Bytes([]byte(strings.ReplaceAll(text, "\n", lineEnd)))
		if err != nil || os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, data, 0o600) != nil {
			t.Fatalf("cannot write %s: %v", path, err)
		}
	}
	home := t.TempDir()
	return func(args ...string) (string, string) {
		var stdout, stderr strings.Builder
		cmd := exec.CommandContext(t.Context(), "sluice", args...)
		cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(os.Environ(), "SLUICE_HOME="+home), &stdout, &stderr
		_ = cmd.Run() // what it printed tells more
		return strings.TrimSpace(stdout.String()), stderr.String()
	}
}

func TestFilesAsWindowsSavesThem(t *testing.T) {
	for name, as := range map[string]encoding.Encoding{"UTF-8": unicode.UTF8BOM, "UTF-16": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sluice := saveAs(t, func(string) encoding.Encoding { return as }, "\r\n")
			for _, c := range []struct {
				want string
				args []string
			}{
				{"éèêë", []string{"exec", "main.JS"}},
				{`"é\n"`, []string{"exec", "main.Ts"}},
				{`'é\nè'`, []string{"exec", "main.PY", "--language", "PYTHON"}},
				{"café", []string{"exec", "first line.js", "notes.txt"}},
				{"café", []string{"exec", "first line.js", "--input", "input.json"}},
				{"true,false", []string{"exec", "probe.js", "--policy", "policy.YML"}},
				{"café", []string{"run", "flow.json", "--no-history", "--pins", "pins.json"}},
				{"café", []string{"run", "flow.json", "--no-history", "--pin", "ask=notes.txt"}},
				{"éë", []string{"run", "map.yml", "--no-history"}},
				{"2 passed", []string{"test", "cases"}},
			} {
				stdout, stderr := sluice(c.args...)
				if last := stdout[strings.LastIndexByte(stdout, '\n')+1:]; last != c.want && !strings.HasPrefix(last, c.want+" ") {
					t.Errorf("%q printed %q, want %q\n%s", c.args, stdout, c.want, stderr)
				}
			}
		})
	}
}

func TestAFileInALegacyEncodingIsNamed(t *testing.T) {
	for name, args := range map[string][]string{
		"main.JS":       {"exec", "main.JS"},
		"helper.js":     {"exec", "main.JS"},
		"notes.txt":     {"exec", "first line.js", "notes.txt"},
		"input.json":    {"exec", "first line.js", "--input", "input.json"},
		"policy.YML":    {"exec", "probe.js", "--policy", "policy.YML"},
		"pins.json":     {"run", "flow.json", "--no-history", "--pins", "pins.json"},
		"data.JSON":     {"run", "map.yml", "--no-history"},
		"first line.js": {"check", "flow.json"},
	} {
		sluice := saveAs(t, func(file string) encoding.Encoding {
			if file == name {
				return charmap.Windows1252
			}
			return unicode.UTF8
		}, "\n")
		if _, stderr := sluice(args...); !strings.Contains(stderr, name+":") || !strings.Contains(stderr, "save the file as UTF-8") {
			t.Errorf("%s: %q said %q", name, args, stderr)
		}
	}
}
