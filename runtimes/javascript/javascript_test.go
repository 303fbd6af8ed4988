package javascript_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript"
)

func mustRun(t *testing.T, rt runtimes.Runtime, call *runtimes.Call, host *memoryHost) string {
	t.Helper()
	output, err := rt.Run(t.Context(), call, host)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

func TestHostLearnsWhatTheResultDependsOn(t *testing.T) {
	rt := javascript.New()
	for source, want := range map[string]runtimes.Use{
		`await null; return [new Date(0), Math.PI, tasks[0].taskId, process.platform]`:     0,
		`tasks[0].duration = 1; await new Promise(setImmediate); return tasks[0].duration`: 0,
		`return Date.now()`: runtimes.UsedClock,
		`await new Promise((r) => setTimeout(r)); return`: runtimes.UsedClock,
		`return Math.random()`:                            runtimes.UsedRandom,
		`return meta.executionId`:                         runtimes.UsedExecutionID,
		`return { ...tasks[0] }`:                          runtimes.UsedDuration,
		`return Object.freeze(meta)`:                      runtimes.UsedExecutionID,
	} {
		host := &memoryHost{}
		mustRun(t, rt, newCall("a.js", source), host)
		if host.used != want {
			t.Errorf("%s: used %05b, want %05b", source, host.used, want)
		}
	}
}

func TestLongTextsAreFetchedOnceAndOnlyIfRead(t *testing.T) {
	for source, want := range map[string]struct {
		output string
		ops    []runtimes.Op
	}{
		`return tasks[0].transformerOutput`:                    {"41", nil},
		`return tasks[0].workerOutput + tasks[0].workerOutput`: {"longlong", []runtimes.Op{runtimes.OpText}},
	} {
		host := &memoryHost{texts: map[int64]string{1: "long"}}
		if got := mustRun(t, javascript.New(), newCall("a.js", source), host); got != want.output || !slices.Equal(host.ops, want.ops) {
			t.Errorf("%s: got %q after %v, want %v", source, got, host.ops, want)
		}
	}
}

func TestNothingSurvivesACall(t *testing.T) {
	rt := javascript.New()
	call := newCall("a.js", `
		const shared = [globalThis, Object.prototype, require('path'), JSON, [].shift, Date.parse, Error.prototype, (async function* () {})().next, setTimeout, /x/, ((s) => s.raw.constructor)`+"``"+`];
		const seen = shared.filter((object) => Object.hasOwn(object, 'mark')).length;
		for (const object of shared) object.mark = 1;
		return seen;`)
	for range 2 {
		if got := mustRun(t, rt, call, &memoryHost{}); got != "0" {
			t.Errorf("%s objects were marked already", got)
		}
	}
}

func TestEmbeddersFunctions(t *testing.T) {
	call := newCall("a.js", `return typeof host === 'undefined' ? 'none' : JSON.stringify(host.echo(1, { a: 'é' }, undefined))`)
	if got := mustRun(t, javascript.New(), call, &memoryHost{}); got != "none" {
		t.Errorf("without functions: %q", got)
	}
	call.Funcs = []string{"echo"}
	if got := mustRun(t, javascript.New(), call, &memoryHost{}); got != `[1,{"a":"é"},null]` {
		t.Errorf("with one: %q", got)
	}
}

func TestPackagesMayGenerateCodeAndNameBlockedModules(t *testing.T) {
	host := &memoryHost{files: map[string]string{
		"/work/node_modules/p.js": `const net = require('net'); class Socket extends net.Socket {}
			exports.sum = new Function('return eval("1 + 1")')(); exports.connect = () => new Socket();`,
		"/work/own.js": `exports.run = () => eval('1')`,
	}}
	call := newCall("a.js", `const p = require('./node_modules/p.js');
		const attempt = (f) => { try { return f() } catch (e) { return e.message.split(';')[0] } };
		return [p.sum, attempt(p.connect), attempt(require('./own.js').run)].join()`)
	const want = `2,Module "net" is blocked,Code generation from strings is blocked`
	if got := mustRun(t, javascript.New(), call, host); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFailuresHaveTheirKindAndPlace(t *testing.T) {
	rt := javascript.New()
	for _, c := range []struct {
		name, source string
		kind         runtimes.Kind
		message      string
		line, column int
	}{
		{"wide.js", "\ufeffconst s = 'é😀'; s.nope();", "exception", "TypeError: s.nope is not a function", 1, 19},
		{"wide.ts", "type A = 1;\r\nconst s: string = 'é😀'; s.nope();", "exception", "TypeError: s.nope is not a function", 2, 27},
		{"await.ts", "import 'path';\nconst n: number = await 1;\nif (n) return n.a.b;", "exception", "TypeError: Cannot read properties of undefined (reading 'b')", 3, 19},
		{"subclass.js", "class A extends Error {}\nclass B extends A { constructor() { super('b') } }\nthrow new B()", "exception", "Error: b", 3, 7},
		{"string.js", "\n  throw 'no'", "exception", "Uncaught no", 2, 3},
		{"cause.js", "try { process.env.A } catch (cause) {\nthrow new Error('outer', { cause }) }", "denied", "Refused; ask nicely", 2, 7},
		{"async.js", "\nawait fetch('http://example.test/')", "denied", "Refused; ask nicely", 2, 7},
		{"deep.js", "JSON.parse('['.repeat(101))", "limit", "JSON is nested more than 100 levels deep; raise the limit with --max-nesting", 1, 6},
		{"brace.js", "return 1 }}); (function () { return function () {", "syntax", `SyntaxError: Unexpected "}"`, 1, 10},
		{"mixed.js", "import 'path';\nawait 1;\nreturn 'é' +;", "syntax", `SyntaxError: Unexpected ";"`, 3, 13},
		{"mapped.js", "throw new Error('x')\n//# sourceMappingURL=absent.map", "exception", "Error: x", 1, 7},
	} {
		call := newCall(c.name, c.source)
		_, err := rt.Run(t.Context(), call, &memoryHost{})
		got := runtimes.AsError(err)
		if got == nil || got.Kind != c.kind || got.Message != c.message || got.File != c.name || got.Line != c.line || got.Column != c.column ||
			got.Excerpt == "" || !strings.Contains(c.source, got.Excerpt) {
			t.Errorf("%s: got %#v", c.name, got)
		}
		if _, err := rt.Check(call.Script); (err != nil) != (c.kind == runtimes.KindSyntax) {
			t.Errorf("%s: Check gave %v", c.name, err)
		}
	}
}

// Were they unwound as goja does it, these would take over a minute.
func TestEndlessRecursionCostsOneCall(t *testing.T) {
	rt := javascript.New()
	for _, source := range []string{
		`const f = (n) => [n].map(f); try { f(1) } catch { return 'caught' }`,
		`await 0; return { get a() { try { return this.a } finally {} } }.a`,
		`const o = { toJSON: () => JSON.stringify(o) }; return o`,
		`const p = new Proxy({}, { get: (_, key) => p[key] }); return p.x`,
		`async function walk(n) { await Promise.all([n].map(walk)) } await walk(1)`,
		`class A { constructor() { new A() } } await new Promise(() => setTimeout(() => new A()))`,
		`function* g() { yield* g() } return [...g()]`,
	} {
		_, err := rt.Run(t.Context(), newCall("a.js", "\n"+source), &memoryHost{})
		if got := runtimes.AsError(err); got == nil || got.Message != "RangeError: Maximum call stack size exceeded" || got.Line != 2 {
			t.Errorf("%s: got %v", source, err)
		}
		const deep = `const depth = (n) => n && [n - 1].map(depth)[0] + 1; return depth(3000)`
		if got := mustRun(t, rt, newCall("a.js", deep), &memoryHost{}); got != "3000" {
			t.Errorf("after %s: got %s", source, got)
		}
	}
}

type brokenHost struct{ memoryHost }

func (*brokenHost) Log(_ runtimes.Level, text string) { _ = text[len(text)] }

func TestAPanicCostsOneCall(t *testing.T) {
	rt := javascript.New()
	for _, source := range []string{`try { [1].map(console.log) } catch { return 'caught' }`, `await 0; console.log(1)`} {
		_, err := rt.Run(t.Context(), newCall("a.js", source), &brokenHost{})
		got := runtimes.AsError(err)
		if got == nil || got.Kind != runtimes.KindInternal || !strings.Contains(got.Message, "(*brokenHost).Log: runtime error: index out of range") {
			t.Errorf("%s: got %v", source, err)
		}
		if got := mustRun(t, rt, newCall("a.js", `return await 1`), &memoryHost{}); got != "1" {
			t.Errorf("after %s: got %s", source, got)
		}
	}
}

func TestRunStopsWithItsContext(t *testing.T) {
	for _, source := range []string{
		`for (;;) try { for (;;); } catch {}`,
		`await new Promise((resolve) => setTimeout(resolve, 1e6))`,
		`await new Promise(function again() { process.nextTick(again) })`,
		`await new Promise(function again() { setImmediate(again) })`,
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		_, err := javascript.New().Run(ctx, newCall("a.js", source), &memoryHost{})
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", source, err)
		}
	}
}
