package sandbox

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

func TestADeadlineDuringARequestIsATimeout(t *testing.T) {
	box := newBox(t, Options{Funcs: map[string]Func{"wait": func(ctx context.Context, _ []json.RawMessage) (any, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}}})
	for range 5 {
		wantOutput(t, box, js("return 'warm'"), "warm")
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		result, err := box.Run(ctx, js("try { await host.wait() } catch { return 'caught' }"))
		cancel()
		if failure := runtimes.AsError(err); failure == nil || failure.Kind != KindTimeout {
			t.Fatalf("got %q, %v", result.Output, err)
		}
	}
}

// The test plays a worker that forgets each request as soon as it is sent.
func TestTheHostHoldsOnlySoMuchForACall(t *testing.T) {
	stuck := make(chan struct{})
	defer close(stuck)
	box := newBox(t, Options{Funcs: map[string]Func{"stuck": func(context.Context, []json.RawMessage) (any, error) {
		<-stuck
		return 0, nil
	}}})
	for _, c := range []struct {
		name, data string
		admitted   uint32
		refusal    string
	}{
		{"stuck", "[]" + strings.Repeat(" ", 300_000), 3, "may hold at most 1MiB"},
		{"stuck", "[]", 1001, "at most 1000 requests"},
	} {
		session, err := box.prepare(&Call{Policy: policies.Policy{Memory: policies.MiB}})
		if err != nil {
			t.Fatal(err)
		}
		var answers bytes.Buffer
		conn := wire.NewConn(&answers, &answers)
		head, _ := json.Marshal(runtimes.Request{Op: runtimes.OpFunc, Name: c.name})
		for id := range c.admitted + 1 {
			if err := session.ask(t.Context(), conn, wire.Frame{ID: id, Parts: [][]byte{head, []byte(c.data)}}); err != nil {
				t.Fatal(err)
			}
			session.settle(id)
		}
		first, err := conn.Receive(wire.Bounds{Parts: 2, Bytes: maxHead})
		if err != nil || first.ID != c.admitted || !strings.Contains(first.Text(0), c.refusal) {
			t.Errorf("want %q for request %d, got %.200q for %d, %v", c.refusal, c.admitted, first.Text(0), first.ID, err)
		}
	}
}

func TestTheHostRefusesWhatIsTooLongToDecode(t *testing.T) {
	box := newBox(t, Options{Funcs: map[string]Func{"count": func(_ context.Context, args []json.RawMessage) (any, error) { return len(args), nil }}})
	wantFailure(t, box, js("return require('fs').readFileSync('x'.repeat(5e6))"), KindLimit, "at most 4MiB")
	wantFailure(t, box, js("return fetch('http://a.test', { headers: Array.from({ length: 300 }, (_, i) => ['key' + i, 'value']) })"), KindLimit, "256 headers")
	wantFailure(t, box, js("return host.count(...Array(256))"), KindLimit, "255 arguments")
	wantOutput(t, box, js("return [host.count(), host.count(null, 0), host.count(...Array(255))].join()"), "0,2,255")
	wantFailure(t, box, js("throw new Error('<'.repeat(1e6))"), KindException, "<… (cut)") // six bytes each in JSON

	// A worker in the guest's hands does not shorten its report.
	session, err := box.prepare(&Call{})
	if err != nil {
		t.Fatal(err)
	}
	var frames bytes.Buffer
	conn := wire.NewConn(&frames, &frames)
	if err := conn.SendHead(wire.KindDone, 0, wire.Done{Clock: make([]int64, maxHead)}); err != nil {
		t.Fatal(err)
	}
	if done, _, err := session.serve(t.Context(), conn); err != nil || done.Clock != nil || done.Error == nil {
		t.Errorf("got %d readings, %v, %v", len(done.Clock), done.Error, err)
	}
}

// A stuckWorld is a file system that never answers.
type stuckWorld struct{ asked func() }

func (w stuckWorld) Do(context.Context, runtimes.Request) (runtimes.Reply, *Error) {
	w.asked()
	return runtimes.Reply{}, nil
}

func TestACallEndsThoughTheHostIsStuck(t *testing.T) {
	box := newBox(t, Options{})
	for name, source := range map[string]string{"in OnLog": "console.log(1); return 1", "in a read": "return require('fs').readFileSync('a')"} {
		for _, cancelled := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", cancelled ", cancelled), func(t *testing.T) {
				t.Parallel()
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				call, want := js(source).under(policies.Policy{Timeout: 300 * time.Millisecond}), "timed out after 300ms"
				if cancelled {
					call, want = js(source), context.Canceled.Error()
				}
				block := func() {
					if cancelled {
						cancel()
					}
					<-t.Context().Done()
				}
				call.OnLog = func(Log) { block() }
				session, err := box.prepare(&call)
				if err != nil {
					t.Fatal(err)
				}
				session.world = stuckWorld{block}
				if err := box.dispatch(ctx, session); err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("got %v", err)
				}
			})
		}
	}
}

// OnLog may run on a goroutine of the sandbox's, where no caller could recover.
func TestAPanicInOnLogCostsOneCall(t *testing.T) {
	box := newBox(t, Options{})
	call := js("console.log(1); for (;;);")
	call.OnLog = func(Log) { panic("no logger") }
	wantFailure(t, box, call, KindInternal, "OnLog panicked: no logger")
	wantOutput(t, box, js("return 1"), "1")
}
