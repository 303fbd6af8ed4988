package sandbox

import (
	"bytes"
	"context"
	"encoding/json"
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
		{strings.Repeat("x", headRoom), "[]", 0, "at most 4MiB"},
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
		first, err := conn.Receive(wire.Bounds{Parts: 2, Bytes: headRoom})
		if err != nil || first.ID != c.admitted || !strings.Contains(first.Text(0), c.refusal) {
			t.Errorf("want %q for request %d, got %.200q for %d, %v", c.refusal, c.admitted, first.Text(0), first.ID, err)
		}
	}
}
