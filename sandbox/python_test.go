package sandbox_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

type pythonBox struct {
	*sandbox.Sandbox
	t      testing.TB
	dir    string
	policy policies.Policy
}

// newPythonBox returns a sandbox whose lambdas may read and write a folder of their own.
func newPythonBox(t testing.TB, options sandbox.Options) *pythonBox {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	if walls := sandbox.KernelWalls(); walls.Landlock == 0 || !walls.Seccomp {
		options.UnconfinedPython = true
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	box := &pythonBox{sandbox.New(options), t, dir, policies.Policy{Write: []string{dir}}}
	t.Cleanup(func() { _ = box.Close() })
	return box
}

func pythonScript(source string) sandbox.Script {
	return sandbox.Script{Language: sandbox.Python, Name: "test.py", Source: source}
}

func (b *pythonBox) run(script sandbox.Script, texts ...string) (sandbox.Result, *sandbox.Error) {
	result, err := b.Run(b.t.Context(), sandbox.Call{Script: script, Input: sandbox.Texts(texts...), Policy: b.policy, Dir: b.dir})
	failure, _ := errors.AsType[*sandbox.Error](err)
	return result, failure
}

func (b *pythonBox) want(want, source string, texts ...string) {
	b.t.Helper()
	if result, err := b.run(pythonScript(source), texts...); err != nil || result.Output != want {
		b.t.Errorf("%s\ngave %.200q and %v, want %.200q", source, result.Output, err, want)
	}
}

func (b *pythonBox) wantFailure(kind sandbox.Kind, text, source string) {
	b.t.Helper()
	if _, err := b.run(pythonScript(source)); err == nil || err.Kind != kind || !strings.Contains(err.Message, text) {
		b.t.Errorf("%s\ngave %+v, want %s with %q", source, err, kind, text)
	}
}

func TestPythonCallsShareNothing(t *testing.T) {
	box := newPythonBox(t, sandbox.Options{})
	var calls sync.WaitGroup
	for i := range 40 {
		calls.Go(func() {
			box.want(fmt.Sprint("None ", i), `
import json, time
before = getattr(json, "mark", None)
json.mark = tasks[0].workerOutput
time.sleep(0.01)
return f"{before} {json.mark}"`, fmt.Sprint(i))
		})
	}
	calls.Wait()
}

func TestPythonZoneFollowsTheHost(t *testing.T) {
	box := newPythonBox(t, sandbox.Options{})
	for zone, hour := range map[string]string{"Asia/Tokyo": "9 9", "America/New_York": "19 19"} {
		t.Setenv("TZ", zone)
		box.want(hour, "import time, datetime\nreturn f'{time.localtime(0).tm_hour} {datetime.datetime.fromtimestamp(0).hour}'")
	}
}

func TestPythonReadsLongTexts(t *testing.T) {
	box := newPythonBox(t, sandbox.Options{})
	long := strings.Repeat("é", 100_000)
	for _, read := range []string{"task.workerOutput", "{**task}['transformerOutput']", "dict.get(task, 'workerOutput')", "json.loads(json.dumps(task))['workerOutput']"} {
		box.want(long, "import json\ntask = tasks[1]\nreturn "+read, "short", long)
	}
}

func TestPythonCallsTheEmbedder(t *testing.T) {
	box := newPythonBox(t, sandbox.Options{Funcs: map[string]sandbox.Func{
		"echo": func(_ context.Context, args []json.RawMessage) (any, error) { return args, nil },
		"fail": func(context.Context, []json.RawMessage) (any, error) { return nil, errors.New("no such customer") },
	}})
	box.want("[1, {'é': None}]", "return str(host.echo(1, {'é': None}))")
	box.wantFailure(sandbox.KindException, "no such customer", "return host.fail()")
}

func TestPythonPrintIsOutput(t *testing.T) {
	box := newPythonBox(t, sandbox.Options{})
	for source, want := range map[string]struct {
		output string
		logs   []sandbox.Log
	}{
		"if __name__ == '__main__': print('a\\nb\\n')":                    {"a\nb", nil},
		"import sys\nprint('a')\nprint('b', file=sys.stderr)\nsys.exit()": {"a", []sandbox.Log{{Level: "error", Text: "b"}}},
		"print('a')\nreturn 'b'":                                          {"b", []sandbox.Log{{Level: "log", Text: "a"}}},
		"print('a')\n1 / 0":                                               {"", []sandbox.Log{{Level: "log", Text: "a"}}},
	} {
		script := pythonScript(source)
		script.PrintIsOutput = true
		if got, err := box.run(script); got.Output != want.output || !slices.Equal(got.Logs, want.logs) {
			t.Errorf("%s\ngave %+v and %v, want %+v", source, got, err, want)
		}
	}
}

func TestPythonFlushesWhatIsLeftOpen(t *testing.T) {
	box := newPythonBox(t, sandbox.Options{})
	box.want("", "import gzip\nplain, packed = open('a.txt', 'w'), gzip.open('a.gz', 'wt')\nplain.write('one')\npacked.write('two')\nreturn")
	box.wantFailure(sandbox.KindException, "ZeroDivisionError", "log = open('a.txt', 'a')\nlog.write('!')\nreturn 1 / 0")
	box.want("one!two", "import gzip\nreturn open('a.txt').read() + gzip.open('a.gz', 'rt').read()")
}

func TestPythonErrorsHaveTheirPlace(t *testing.T) {
	box := newPythonBox(t, sandbox.Options{})
	_, err := box.run(pythonScript("import json\r\nreturn ['é', json.loads('{')]\r\n"))
	if err == nil || err.File != "test.py" || err.Line != 2 || err.Excerpt != "return ['é', json.loads('{')]" {
		t.Fatalf("got %+v", err)
	}
	if has, _ := box.run(pythonScript("import sys\nreturn sys.version_info >= (3, 11)")); has.Output == "true" && err.Column != 14 {
		t.Errorf("column = %d, want 14", err.Column)
	}
	box.wantFailure(sandbox.KindMemory, "--memory", "return bytearray(1 << 40)")
}

func TestPythonCheckDoesNotRun(t *testing.T) {
	box := newPythonBox(t, sandbox.Options{})
	for source, line := range map[string]int{
		"return 1 / 0":                 -1,
		"def transform(input): 1 / 0":  -1,
		"from helpers import *":        -1,
		"def other(input): pass":       0,
		"x = 1\nreturn (":              2,
		"return 1\nbreak":              2,
		"return 1\nyield":              2,
		"return 1\nclass A:\n  return": 3,
		"return 1\n\x00":               2,
	} {
		_, err := box.Check(t.Context(), pythonScript(source), policies.Policy{})
		failure, _ := errors.AsType[*sandbox.Error](err)
		if (err == nil) != (line < 0) || failure != nil && (failure.Kind != sandbox.KindSyntax || failure.Line != line) {
			t.Errorf("%q gave %+v, want line %d", source, failure, line)
		}
	}
}

func TestPythonMissingFailsOnlyPython(t *testing.T) {
	box := newPythonBox(t, sandbox.Options{Python: filepath.Join(t.TempDir(), "python3")})
	box.wantFailure(sandbox.KindInternal, "Python was not found", "return 1")
	if result, err := box.run(sandbox.Script{Source: "return 1"}); err != nil || result.Output != "1" {
		t.Errorf("JavaScript gave %q and %v", result.Output, err)
	}
}

func TestPythonFindsAVirtualEnvironmentsPackages(t *testing.T) {
	venv, project := t.TempDir(), t.TempDir()
	box := newPythonBox(t, sandbox.Options{Python: filepath.Join(venv, "bin", "python")})
	if said, err := exec.Command("python3", "-m", "venv", "--without-pip", venv).CombinedOutput(); err != nil {
		t.Skipf("no virtual environment can be made: %v: %s", err, said)
	}
	sites, _ := filepath.Glob(filepath.Join(venv, "lib", "*", "site-packages"))
	if len(sites) != 1 {
		t.Skipf("an unknown layout of site-packages: %v", sites)
	}
	for path, text := range map[string]string{
		filepath.Join(sites[0], "greeter.py"):  "def greet():\n    import phrases\n    return eval('phrases.HELLO')",
		filepath.Join(sites[0], "phrases.py"):  "HELLO = 'hello'",
		filepath.Join(sites[0], "project.pth"): project,
		filepath.Join(project, "editable.py"):  "NAME = 'editable'",
	} {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	box.wantFailure(sandbox.KindDenied, "--allow-module greeter", "import greeter\nreturn")
	box.policy.Modules = []string{"greeter", "editable", "@npm/package", "absent"}
	box.want("hello editable", "import greeter, editable\nreturn f'{greeter.greet()} {editable.NAME}'")
	box.wantFailure(sandbox.KindDenied, "--allow-module phrases", "import phrases\nreturn")
	box.wantFailure(sandbox.KindException, filepath.Join(venv, "bin", "python")+" -m pip install absent", "import absent\nreturn")
}

func TestPythonRunsPandas(t *testing.T) {
	const python = "/usr/bin/python3"
	find := "import importlib.util as u; assert all(map(u.find_spec, ['yaml', 'numpy', 'pandas', 'openpyxl']))"
	if exec.Command(python, "-c", find).Run() != nil {
		t.Skip(python + " lacks PyYAML, numpy, pandas or openpyxl")
	}
	box := newPythonBox(t, sandbox.Options{Python: python})
	box.policy.Modules = []string{"PyYAML", "numpy", "pandas"}
	box.want("{'a': [1]}", "import yaml\nreturn str(yaml.safe_load('a: [1]'))")
	box.want("True", "import yaml\nreturn str(all(yaml.safe_load(dump(input)) == input for dump in (yaml.dump, yaml.safe_dump)))", "text")
	box.want("8.0", "import numpy\nreturn round(float(numpy.linalg.det(numpy.eye(3) @ numpy.eye(3) * 2)), 6)")
	box.want("[0 1]", "import numpy\nnumpy.save('a.npy', numpy.arange(2))\nreturn str(numpy.load('a.npy'))")
	box.want("4", `
import pandas
open("a.csv", "w").write("n\n1\n3\n")
pandas.read_csv("a.csv").to_excel("a.xlsx")
return int(pandas.read_excel("a.xlsx").n.sum())`)

	outside := filepath.Join(t.TempDir(), "b.csv")
	if err := os.WriteFile(outside, []byte("n\n1\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	box.wantFailure(sandbox.KindDenied, "--allow-read", fmt.Sprintf("import pandas\nreturn pandas.read_csv(%q)", outside))

	draw := pythonScript("import numpy\nreturn numpy.random.rand()")
	first, _ := box.run(draw)
	if second, _ := box.run(draw); first.Output == second.Output {
		t.Errorf("two calls drew %q", first.Output)
	}
}

func BenchmarkPythonTiny(b *testing.B) {
	box := newPythonBox(b, sandbox.Options{})
	const source = "def transform(input):\n    return str(int(input.tasks[0].workerOutput) + 1)"
	box.want("2", source, "1")
	for b.Loop() {
		box.want("2", source, "1")
	}
}
