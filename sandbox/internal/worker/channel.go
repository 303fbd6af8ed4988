package worker

import (
	"context"
	"os"
	"sync"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

// A channel is the worker's end of the wire.
//
// Most calls ask for nothing, and then the serving goroutine reads the next
// call itself. The first ask starts a reader that sorts answers to their
// askers, and that ends by passing on the next call.
type channel struct {
	conn  *wire.Conn
	calls chan wire.Frame

	mu      sync.Mutex
	reading bool
	lastID  uint32
	askers  map[uint32]chan wire.Frame
}

func newChannel(conn *wire.Conn) *channel {
	return &channel{conn: conn, calls: make(chan wire.Frame), askers: map[uint32]chan wire.Frame{}}
}

func (c *channel) nextCall() (wire.Frame, error) {
	c.mu.Lock()
	reading := c.reading
	c.reading = false
	clear(c.askers)
	c.mu.Unlock()
	if reading {
		return <-c.calls, nil
	}
	for {
		// Skip the answers to what an earlier call gave up on.
		if frame, err := c.conn.Receive(fromHost()); err != nil || frame.Kind == wire.KindCall {
			return frame, err
		}
	}
}

func (c *channel) read() {
	for {
		frame, err := c.conn.Receive(fromHost())
		if err != nil {
			os.Exit(0) // the host has gone
		}
		if frame.Kind == wire.KindCall {
			c.calls <- frame
			return
		}
		c.mu.Lock()
		if asker, ok := c.askers[frame.ID]; ok {
			delete(c.askers, frame.ID)
			asker <- frame
		}
		c.mu.Unlock()
	}
}

// A question is a request that was sent.
type question struct {
	id     uint32
	answer chan wire.Frame
}

func (c *channel) ask(request runtimes.Request) (question, error) {
	c.mu.Lock()
	c.lastID++
	q := question{c.lastID, make(chan wire.Frame, 1)}
	c.askers[q.id] = q.answer
	if !c.reading {
		c.reading = true
		go c.read()
	}
	c.mu.Unlock()
	return q, c.conn.SendHead(wire.KindAsk, q.id, request, request.Data)
}

func (q question) wait(ctx context.Context) (runtimes.Reply, error) {
	select {
	case <-ctx.Done():
		return runtimes.Reply{}, ctx.Err()
	case frame := <-q.answer:
		var answer wire.Answer
		if err := frame.Head(&answer); err != nil {
			return runtimes.Reply{}, runtimes.AsError(err)
		}
		if answer.Error != nil {
			return runtimes.Reply{}, answer.Error
		}
		answer.Data = frame.Part(1)
		return answer.Reply, nil
	}
}
