package broker

import (
	"context"
	"io"
	"net"
	"testing"
	"time"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
)

func TestNoConnectionOutlivesItsCall(t *testing.T) {
	ours, theirs := net.Pipe()
	b := New(Config{Policy: policies.Policy{Net: []string{"127.0.0.1"}}, Network: Network{
		Dial: func(context.Context, string, string) (net.Conn, error) { return ours, nil },
	}})
	go func() { _, _ = b.Do(t.Context(), runtimes.Request{Op: runtimes.OpFetch, Name: "http://127.0.0.1/"}) }()
	_ = theirs.SetReadDeadline(time.Now().Add(20 * time.Second))
	if _, err := theirs.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	b.Close()
	if _, err := io.ReadAll(theirs); err != nil {
		t.Errorf("the connection stayed open: %v", err)
	}
}
