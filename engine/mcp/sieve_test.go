package mcp_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sluice-run/sluice/engine/mcp"
)

func TestEveryCallOfABatchIsAnswered(t *testing.T) {
	const note = `{"jsonrpc":"2.0","method":"notifications/initialized"}`
	ping := func(id string) string { return `{"jsonrpc":"2.0","id":` + id + `,"method":"ping"}` }
	lines := []string{
		"[" + note + "," + ping("1") + "," + note + "," + ping("2") + "]",
		"[" + note + "]",
		"[" + ping("3") + "," + ping("3") + "]",
		ping("4"),
	}
	var out strings.Builder
	if err := new(mcp.Server).ServeLambdas(t.Context(), strings.NewReader(strings.Join(lines, "\n")), &out); err != nil {
		t.Fatal(err)
	}
	want := []string{
		`[{"jsonrpc":"2.0","id":1,"result":{}},{"jsonrpc":"2.0","id":2,"result":{}}]`,
		`{"error":{"code":-32600,"message":"line 3 is not a JSON-RPC 2.0 message: two calls have the id 3"},"id":null,"jsonrpc":"2.0"}`,
		`{"jsonrpc":"2.0","id":4,"result":{}}`,
	}
	if got := slices.Sorted(strings.SplitSeq(strings.TrimSpace(out.String()), "\n")); !slices.Equal(got, want) {
		t.Errorf("got:\n%s", out.String())
	}
}
