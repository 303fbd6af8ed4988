package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

func newBox(t testing.TB, options Options) *Sandbox {
	box := New(options)
	t.Cleanup(func() { box.Close() })
	return box
}

func js(source string) Call { return Call{Script: Script{Language: JavaScript, Source: source}} }

func (c Call) under(policy policies.Policy) Call {
	c.Policy = policy
	return c
}

func (c Call) given(texts ...string) Call {
	c.Input = Texts(texts...)
	return c
}

func wantOutput(t testing.TB, box *Sandbox, call Call, want string) Result {
	t.Helper()
	result, err := box.Run(t.Context(), call)
	if err != nil || result.Output != want {
		t.Errorf("%.60q: got %.200q, %v; want %.200q", call.Script.Source, result.Output, err, want)
	}
	return result
}

func wantFailure(t testing.TB, box *Sandbox, call Call, kind Kind, text string) {
	t.Helper()
	result, err := box.Run(t.Context(), call)
	if failure := runtimes.AsError(err); failure == nil || failure.Kind != kind || !strings.Contains(failure.Message, text) || result.Output != "" {
		t.Errorf("%.60q: got %.200q, %+v; want %s with %q", call.Script.Source, result.Output, failure, kind, text)
	}
}

func TestABadLambdaFailsAlone(t *testing.T) {
	box := newBox(t, Options{})
	brief, small := policies.Policy{Timeout: 200 * time.Millisecond}, policies.Policy{Memory: 64 * policies.MiB}
	for _, c := range []struct {
		source string
		policy policies.Policy
		kind   Kind
		text   string
	}{
		{"for (;;) {}", brief, KindTimeout, "Lambda execution timed out after 200ms"},
		{`return /^(?=a)(a+)+\1$/.test('a'.repeat(80) + '!')`, brief, KindTimeout, "--timeout"},
		{"const all = []; for (;;) all.push('x'.repeat(1e6) + all.length)", small, KindMemory, "64MiB"},
		{"return new Uint8Array(2 ** 31 - 1).fill(1).length", small, KindMemory, "--memory"},
		{"const f = () => 1 + f(); return f()", policies.Policy{}, KindException, "RangeError"},
		{"throw new TypeError('no')", small, KindException, "TypeError: no"},
	} {
		wantFailure(t, box, js(c.source).under(c.policy), c.kind, c.text)
		wantOutput(t, box, js("return 'next'").under(small), "next")
	}
}

func TestGarbageIsNotHeldAgainstALambda(t *testing.T) {
	churn := js("let n = 0; for (let i = 0; i < 300; i++) n += new Uint8Array(1e6).fill(1).length; return n")
	wantOutput(t, newBox(t, Options{}), churn.under(policies.Policy{Memory: 200 * policies.MiB}), "300000000")
}

func TestTheContextStopsACall(t *testing.T) {
	box := newBox(t, Options{})
	ctx, cancel := context.WithCancel(t.Context())
	call := js("console.log('spinning'); for (;;) {}")
	call.OnLog = func(Log) { cancel() }
	if result, err := box.Run(ctx, call); !errors.Is(err, context.Canceled) || len(result.Logs) != 1 {
		t.Errorf("got %+v, %v", result, err)
	}
	ctx, cancel = context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := box.Run(ctx, js("for (;;) {}")); runtimes.AsError(err).Kind != KindTimeout {
		t.Errorf("got %v", err)
	}
	wantOutput(t, box, js("return 1"), "1")
}

func TestConcurrentCallsKeepTheirOwnResults(t *testing.T) {
	box := newBox(t, Options{MaxWorkers: 4})
	var calls sync.WaitGroup
	for i := range 200 {
		calls.Go(func() {
			call := js("globalThis.seen = (globalThis.seen ?? '') + tasks[0].workerOutput; await null; return seen")
			wantOutput(t, box, call.given(fmt.Sprint(i)), fmt.Sprint(i))
		})
	}
	calls.Wait()
}

func TestWaitingCallsDoNotQueueForCores(t *testing.T) {
	const count = 12
	var arrived, calls sync.WaitGroup
	arrived.Add(count)
	box := newBox(t, Options{Funcs: map[string]Func{"meet": func(context.Context, []json.RawMessage) (any, error) {
		arrived.Done()
		arrived.Wait()
		return "met", nil
	}}})
	for range count {
		calls.Go(func() { wantOutput(t, box, js("return host.meet()"), "met") })
	}
	calls.Wait()
}

func TestFuncs(t *testing.T) {
	box := newBox(t, Options{Funcs: map[string]Func{
		"echo":  func(_ context.Context, args []json.RawMessage) (any, error) { return args, nil },
		"fail":  func(context.Context, []json.RawMessage) (any, error) { return nil, errors.New("no such order") },
		"crash": func(_ context.Context, args []json.RawMessage) (any, error) { return args[3], nil },
		"hang": func(ctx context.Context, _ []json.RawMessage) (any, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		},
	}})
	wantOutput(t, box, js("return host.echo(1, { a: 'é' })[1].a"), "é")
	wantOutput(t, box, js("try { host.fail() } catch (e) { return e.message }"), "host.fail: no such order")
	wantFailure(t, box, js("return host.crash()"), KindInternal, "host.crash panicked")
	wantFailure(t, box, js("return host.hang()").under(policies.Policy{Timeout: 100 * time.Millisecond}), KindTimeout, "timed out")
	wantOutput(t, box, js("return Object.keys(host).join()"), "crash,echo,fail,hang")
}

func TestLimitsOfACall(t *testing.T) {
	box := newBox(t, Options{})
	at := func(limit policies.Limit) policies.Policy { return policies.Policy{}.WithLimit(limit, 1000) }
	long := strings.Repeat("x", 1001)
	wantFailure(t, box, js("return 1 //"+long).under(at(policies.LimitScript)), KindLimit, "--max-script")
	wantFailure(t, box, js("return 1").given(long).under(at(policies.LimitInput)), KindLimit, "--max-input")
	wantFailure(t, box, js("return 'x'.repeat(1001)").under(at(policies.LimitOutput)), KindLimit, "--max-output")
	wantOutput(t, box, js("return 'x'.repeat(1000)").under(at(policies.LimitOutput)), long[1:])

	logs := wantOutput(t, box, js("for (let i = 0; i < 1e4; i++) console.log('é'.repeat(300)); return 1").under(at(policies.LimitLogs)), "1").Logs
	if len(logs) != 3 || len(logs[1].Text) >= 600 || !strings.Contains(logs[2].Text, "--max-logs") {
		t.Errorf("got %.80q", logs)
	}
}

func TestTextsOfAnySizeArriveWhole(t *testing.T) {
	big, bigger := strings.Repeat("é\"\\\n", maxEagerText), strings.Repeat("🧾", 1<<20)
	call := js("return tasks.map((t) => t.workerOutput + t.transformerOutput.length).join('|')").given(big, "", "a\xffb", bigger)
	wantOutput(t, newBox(t, Options{}), call, fmt.Sprint(big, 4*maxEagerText, "|0|a\uFFFDb3|", bigger, 2<<20))
}

func TestAnInputKeepsFieldsThatItDoesNotKnow(t *testing.T) {
	const text = `{"tasks":[{"taskId":"a","duration":1.5,"workerOutput":"","error":{"n":1}}],` +
		`"meta":{"transformerId":"t","lambdaName":"é","dependencyCount":1,"executionId":"e","stage":2},"swarm":[null]}`
	call := js("return JSON.stringify(input)")
	if err := json.Unmarshal([]byte(text), &call.Input); err != nil {
		t.Fatal(err)
	}
	wantOutput(t, newBox(t, Options{}), call, text)
	if again, err := json.Marshal(call.Input); err != nil || string(again) != text {
		t.Errorf("got %s, %v", again, err)
	}
}

func TestLocalTimeFollowsTZ(t *testing.T) {
	box := newBox(t, Options{})
	for zone, hour := range map[string]string{"Asia/Tokyo": "9", "UTC": "0", ":America/New_York": "19", "JST-9": "9", "Nowhere/Known": "0"} {
		t.Setenv("TZ", zone)
		wantOutput(t, box, js("return new Date(0).getHours()"), hour)
	}
}

func TestCheckRunsNothing(t *testing.T) {
	box := newBox(t, Options{})
	if code, err := box.Check(t.Context(), Script{Language: TypeScript, Source: "const n: number = 1; for (;;) {} return n"}, policies.Policy{}); err != nil || strings.Contains(code, "number") {
		t.Errorf("got %q, %v", code, err)
	}
	_, err := box.Check(t.Context(), Script{Name: "a.js", Source: "\nreturn 1 +* 2"}, policies.Policy{})
	if failure := runtimes.AsError(err); failure == nil || failure.Kind != KindSyntax || failure.File != "a.js" || failure.Line != 2 {
		t.Errorf("got %+v", failure)
	}
}

func TestAWorkerThatCannotStart(t *testing.T) {
	wantFailure(t, newBox(t, Options{Worker: t.TempDir() + "/absent"}), js("return 1"), KindInternal, "starting a worker")
	box := New(Options{})
	box.Close()
	wantFailure(t, box, js("return 1"), KindInternal, "closed")
}
