package mcp

import (
	"bufio"
	"context"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// A transport is the SDK's own for streams, kept from losing requests: that one
// drops the calls in flight when its input ends, or holds one bad line.
type transport struct {
	in      io.Reader
	out     io.Writer
	maxLine int64
}

func (t *transport) Connect(ctx context.Context) (sdk.Connection, error) {
	out := &sharedWriter{to: t.out}
	in := &sieve{from: bufio.NewReader(t.in), refusals: out, maxLine: t.maxLine}
	inner, err := (&sdk.IOTransport{Reader: io.NopCloser(in), Writer: out, MaxLineLength: -1}).Connect(ctx)
	if err != nil {
		return nil, err
	}
	c := &connection{Connection: inner, unanswered: map[jsonrpc.ID]bool{}}
	c.changed.L = &c.mu
	return c, nil
}

// A connection holds back the end of its input until every request is answered.
type connection struct {
	sdk.Connection

	mu         sync.Mutex
	changed    sync.Cond
	unanswered map[jsonrpc.ID]bool
	closed     bool
}

func (c *connection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	c.mu.Lock()
	defer c.mu.Unlock()
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		c.unanswered[request.ID] = true
	}
	for err != nil && len(c.unanswered) > 0 && !c.closed {
		c.changed.Wait()
	}
	return message, err
}

func (c *connection) Write(ctx context.Context, message jsonrpc.Message) error {
	// This comes first, since a client that has its answer may use the id again.
	// The SDK does not close under a write that has begun.
	if response, ok := message.(*jsonrpc.Response); ok {
		c.change(func() { delete(c.unanswered, response.ID) })
	}
	return c.Connection.Write(ctx, message)
}

func (c *connection) Close() error {
	c.change(func() { c.closed = true })
	return c.Connection.Close()
}

func (c *connection) change(apply func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	apply()
	c.changed.Broadcast()
}

// A sharedWriter keeps the lines of its writers apart, and leaves its stream open.
type sharedWriter struct {
	mu sync.Mutex
	to io.Writer
}

func (w *sharedWriter) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.to.Write(line)
}

func (w *sharedWriter) Close() error { return nil }
