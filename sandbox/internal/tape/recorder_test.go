package tape

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/runtimes"
)

type fixedWorld runtimes.Reply

func (w fixedWorld) Do(context.Context, runtimes.Request) (runtimes.Reply, *runtimes.Error) {
	return runtimes.Reply(w), nil
}

func TestALambdaCannotBloatItsTape(t *testing.T) {
	const room = 100_000
	long := strings.Repeat("x", room/2)
	var nested [][2]string // each value is found in the marker of every other
	for i := range 100 {
		nested = append(nested, [2]string{fmt.Sprint("key", i), []string{"reda", "cted"}[i%2]})
	}
	for name, c := range map[string]struct {
		request runtimes.Request
		reply   runtimes.Reply
	}{
		"a long target":   {request: runtimes.Request{Op: runtimes.OpRename, To: long}},
		"a long method":   {request: runtimes.Request{Op: runtimes.OpFetch, Method: long}},
		"a long header":   {runtimes.Request{Op: runtimes.OpFetch}, runtimes.Reply{Headers: [][2]string{{"x", long}}}},
		"nested redacted": {runtimes.Request{Op: runtimes.OpFetch, Headers: nested}, runtimes.Reply{Data: []byte("reda")}},
	} {
		recorder := NewRecorder(fixedWorld(c.reply), []byte("seed"), room)
		for range 5 {
			_, _ = recorder.Do(t.Context(), c.request)
		}
		tape := recorder.Finish()
		if stored, err := json.Marshal(tape); err != nil || len(stored) > room || len(tape.Effects) == 0 {
			t.Errorf("%s: %d effects in %d bytes, %v", name, len(tape.Effects), len(stored), err)
		}
	}
}
