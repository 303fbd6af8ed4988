package engine_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sluice-run/sluice/engine"
	"github.com/sluice-run/sluice/engine/steps/lambda"
	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox"
)

// A cachedEngine runs workflows with a cache in memory.
type cachedEngine struct {
	engine.Engine
	entries sync.Map
}

func newCachedEngine(t *testing.T) *cachedEngine {
	t.Helper()
	box := sandbox.New(sandbox.Options{})
	t.Cleanup(func() { box.Close() })
	return &cachedEngine{Engine: engine.Engine{Sandbox: box, Steps: map[string]engine.Step{lambda.Kind: lambda.Step{}}}}
}

func (e *cachedEngine) skipWithout(t *testing.T, language sandbox.Language) {
	t.Helper()
	if _, err := e.Sandbox.Check(t.Context(), sandbox.Script{Language: language, Source: "return 1"}, policies.Policy{}); err != nil {
		t.Skipf("%s does not run here: %v", language, err)
	}
}

func (e *cachedEngine) run(t *testing.T, tasks []engine.Task, options engine.Options, cached bool) []engine.TaskResult {
	t.Helper()
	options.KeepOutputs = true
	if cached {
		options.Cache = func(_ *engine.Task, key string) *engine.LambdaResult {
			entry, _ := e.entries.Load(key)
			result, _ := entry.(*engine.LambdaResult)
			return result
		}
		options.OnEvent = func(event engine.Event) {
			if event.Type == engine.LambdaFinished && event.Lambda.Key != "" {
				e.entries.Store(event.Lambda.Key, event.Lambda)
			}
		}
	}
	result, err := e.Run(t.Context(), &engine.Workflow{Tasks: tasks}, options)
	if result == nil {
		t.Fatal(err)
	}
	return result.Tasks
}

func lambdaTask(id string, language sandbox.Language, source string, dependsOn ...string) engine.Task {
	script := &sandbox.Script{Language: language, Source: source}
	return engine.Task{ID: id, Step: lambda.Kind, Spec: lambda.Spec{Script: script}, DependsOn: dependsOn, OnFailure: engine.Continue}
}

// observations are expressions, each of which looks at one part of the world.
func observations(language sandbox.Language) []string {
	if language == sandbox.Python {
		return []string{
			`[t.transformerOutput for t in tasks]`, `[t.taskTitle + t.status for t in tasks]`, `meta.lambdaName`,
			`open("data/a").read()`, `open("data/b").read()`, `open("link").read()`, `pathlib.Path("data/c").exists()`,
			`sorted(p.name for p in pathlib.Path("data").iterdir())`, `sorted(glob.glob("data/*"))`, `pathlib.Path("link").resolve().name`,
			`pathlib.Path("data/b").stat().st_size`, `datetime.datetime.fromtimestamp(0).hour`,
		}
	}
	return []string{
		`tasks.map(t => t.transformerOutput)`, `tasks.map(t => t.taskTitle + t.status)`, `meta.lambdaName`,
		`fs.readFileSync("data/a", "utf8")`, `await fs.promises.readFile("data/b", "utf8")`, `fs.readFileSync("link", "utf8")`,
		`fs.existsSync("data/c")`, `fs.readdirSync("data")`, `fs.realpathSync("link")`, `fs.statSync("data/b").size`,
		`require("./helper")`, `require("./typed.ts").value`, `require("./table.json")`, `require("parcel")`,
		`process.env.MOTTO`, `Object.keys(process.env)`, `new Date(0).getHours()`,
	}
}

// A world is a folder, an environment and a workflow, edited at random. Its
// choices are few, so that it often comes back to a state that the cache knows.
type world struct {
	t        *testing.T
	random   *rand.Rand
	language sandbox.Language
	tasks    []engine.Task
	options  engine.Options
}

func (w *world) pick(choices ...string) string { return choices[w.random.IntN(len(choices))] }

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// write keeps a file's size and time as they were, so that only its content tells.
func (w *world) write(name, format string) string {
	path, text := filepath.Join(w.options.Dir, name), fmt.Sprintf(format, w.random.IntN(3))
	w.must(os.MkdirAll(filepath.Dir(path), 0o700))
	w.must(os.WriteFile(path, []byte(text), 0o600))
	w.must(os.Chtimes(path, time.Unix(1e9, 0), time.Unix(1e9, 0)))
	return name + " = " + text
}

func (w *world) remove(name string) string {
	w.must(os.RemoveAll(filepath.Join(w.options.Dir, name)))
	return "removed " + name
}

func (w *world) setVariable(name, value string) string {
	if w.t.Setenv(name, value); value == "" {
		w.must(os.Unsetenv(name))
	}
	return name + "=" + value
}

func (w *world) rewrite(i int) string {
	frame := `const fs = require("fs"); let seen; try { seen = %s } catch (e) { seen = e.message }; console.log(seen); return [seen, %s]`
	if w.language == sandbox.Python {
		frame = "try:\n  seen = %s\nexcept OSError as e:\n  seen = str(e)\nprint(seen)\nreturn [seen, %s]"
	}
	all := observations(w.language)
	source := fmt.Sprintf(frame, all[i%len(all)], w.pick("1", "2", all[0], w.pick(all...)))
	for _, module := range []string{"glob", "pathlib", "datetime"} {
		if strings.Contains(source, module+".") {
			source = "import " + module + "\n" + source
		}
	}
	w.tasks[i] = lambdaTask(fmt.Sprint("t", i), w.language, source, w.tasks[w.random.IntN(i)].ID)
	return source
}

func (w *world) edits() []func() string {
	return []func() string{
		func() string { return w.write("data/a", "%d") },
		func() string { return w.write("data/b", w.pick("%d", "%2d")) },
		func() string { return w.write("data/c", "%d") },
		func() string { return w.write("helper.js", `module.exports = [%d, require("./deep")]`) },
		func() string { return w.write(w.pick("deep.js", "deep/index.js"), "module.exports = %d") },
		func() string { return w.write("typed.ts", "export const value: number = %d") },
		func() string { return w.write("table.json", "[%d]") },
		func() string { return w.write("node_modules/parcel/index.js", `exports.v = [%d, require("./part")]`) },
		func() string { return w.write("node_modules/parcel/part.js", "module.exports = %d") },
		func() string {
			return w.write("package.json", w.pick(`{"dependencies": {"parcel": "%d"}}`, `{"name": "n%d"}`))
		},
		func() string { return w.setVariable("MOTTO", w.pick("", "up", "onward")) },
		func() string { return w.setVariable("TZ", w.pick("UTC", "Asia/Tokyo")) },
		func() string {
			w.remove("link")
			target := w.pick("data/a", "data/b", "data/c")
			w.must(os.Symlink(target, filepath.Join(w.options.Dir, "link")))
			return "link -> " + target
		},
		func() string {
			w.options.Policy = policies.Strict().AllowRead(filepath.Join(w.options.Dir, w.pick(".", ".", "data"))).AllowEnv(w.pick("MOTTO", "MOTTO", "TZ"))
			return fmt.Sprint(w.options.Policy)
		},
		func() string {
			w.options.Pins = map[string]string{"input": w.pick("a", "b")}
			return fmt.Sprint(w.options.Pins)
		},
		func() string {
			task := &w.tasks[w.random.IntN(len(w.tasks))]
			task.Title = w.pick("", "titled")
			return task.ID + " has the title " + task.Title
		},
		func() string { return w.rewrite(1 + w.random.IntN(len(w.tasks)-1)) },
		func() string { return w.remove(w.pick("data/a", "data/b", "data/c", "deep.js")) },
	}
}

func TestCachedAndUncachedRunsAreEqual(t *testing.T) {
	const rounds = 36
	for seed, language := range []sandbox.Language{sandbox.JavaScript, sandbox.TypeScript, sandbox.Python} {
		t.Run(string(language), func(t *testing.T) {
			e := newCachedEngine(t)
			e.skipWithout(t, language)
			w := &world{t: t, random: rand.New(rand.NewPCG(uint64(seed), 1)), language: language}
			w.options = engine.Options{Dir: t.TempDir(), Parallel: 2}
			w.tasks = make([]engine.Task, 1+len(observations(language)))
			w.tasks[0] = engine.Task{ID: "input", Step: lambda.Kind}
			for i := 1; i < len(w.tasks); i++ {
				w.rewrite(i)
			}
			edits := w.edits()
			for _, edit := range edits {
				edit()
			}
			var history []string
			hits, calls := 0, 0
			for round := range rounds {
				if round%len(edits) == 0 { // so that every kind of edit has its turn
					w.random.Shuffle(len(edits), func(i, j int) { edits[i], edits[j] = edits[j], edits[i] })
				}
				history = append(history, edits[round%len(edits)]())
				fresh := e.run(t, w.tasks, w.options, false)
				for i, got := range e.run(t, w.tasks, w.options, true) {
					if want := fresh[i]; fmt.Sprint(got.Output, got.Logs, got.Error) != fmt.Sprint(want.Output, want.Logs, want.Error) {
						t.Fatalf("with the cache: %+v\nwithout: %+v\nafter:\n%s", got, want, strings.Join(history, "\n"))
					}
					if calls++; got.Cached {
						hits++
					}
				}
			}
			t.Logf("%d of %d tasks came from the cache", hits, calls)
			if hits < calls/3 {
				t.Error("that is too few to show anything")
			}
		})
	}
}
