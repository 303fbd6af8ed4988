package temporal

import (
	"context"
	"sync"
	"time"

	"github.com/sluice-run/sluice/engine"
)

// progressEvery is how often the events of a running task are written, and looked for.
const progressEvery = 250 * time.Millisecond

// A progress writes the events of a running task to the blob store, in numbered
// pieces. As signals, a streamed answer would soon fill the history.
type progress struct {
	stop   func()
	pieces int

	mu     sync.Mutex
	events []engine.Event
}

func startProgress(ctx context.Context, store *blobs, o *order, attempt int32) *progress {
	p := new(progress)
	if attempt > 1 {
		for store.has(ctx, o.progressKey(o.Task, p.pieces)) {
			p.pieces++
		}
		p.add(engine.Event{Type: engine.TaskWarned, Text: "a worker was lost, so task \"" + o.Task + "\" starts again"})
	}
	p.stop = every(progressEvery, func() {
		p.mu.Lock()
		events := p.events
		p.mu.Unlock()
		// What cannot be written now is kept for the next piece, or for the report.
		if len(events) > 0 && store.put(ctx, o.progressKey(o.Task, p.pieces), events) == nil {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.events, p.pieces = p.events[len(events):], p.pieces+1
		}
	})
	return p
}

func (p *progress) add(event engine.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	event.Task = nil // the submitter has it
	p.events = append(p.events, event)
}

// close returns the events that are in no piece, and the number of pieces.
func (p *progress) close() ([]engine.Event, int) {
	p.stop()
	return p.events, p.pieces
}
