package server

import (
	"bufio"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

// heartbeat keeps proxies from closing a quiet stream, and finds a client that is gone.
const heartbeat = 15 * time.Second

// An event's data never changes once it is in a feed.
type event struct {
	name string
	data any
}

// A feed holds every event of one stream. Each client reads it at its own pace,
// so whoever adds to it waits for no one.
type feed struct {
	mu sync.Mutex
	// edition starts each id. A place in one edition says nothing of another.
	edition string
	events  []event
	closed  bool
	// grown, if anyone waits, is closed at the next change.
	grown chan struct{}
}

func newEdition() string { return strings.ToLower(rand.Text()[:8]) }

func (f *feed) add(name string, data any) {
	f.change(func() { f.events = append(f.events, event{name, data}) })
}

func (f *feed) close() { f.change(func() { f.closed = true }) }

func (f *feed) change(do func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if do(); f.grown != nil {
		close(f.grown)
		f.grown = nil
	}
}

// after returns the events that follow the first n, and a channel that tells of more, or nil at the end.
func (f *feed) after(n int) ([]event, <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.grown == nil && !f.closed {
		f.grown = make(chan struct{})
	}
	return f.events[n:], f.grown
}

// seen returns how many events a client has had. One that read another edition starts again.
func (f *feed) seen(lastEventID string) int {
	events, _ := f.after(0)
	number, ours := strings.CutPrefix(lastEventID, f.edition+"-")
	if n, err := strconv.Atoi(number); ours && err == nil && n >= 0 && n <= len(events) {
		return n
	}
	return 0
}

// A stream writes server-sent events. A failure to write shows at the next flush.
type stream struct {
	buffer  *bufio.Writer
	control *http.ResponseController
}

func openStream(w http.ResponseWriter) stream {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // for nginx
	return stream{bufio.NewWriter(w), http.NewResponseController(w)}
}

func (s stream) send(id string, e event) {
	data, _ := json.Marshal(e.data) // it was JSON before, or is plain data
	if fmt.Fprintf(s.buffer, "event: %s\ndata: %s\n", e.name, data); id != "" {
		fmt.Fprintf(s.buffer, "id: %s\n", id)
	}
	fmt.Fprintln(s.buffer)
}

func (s stream) flush() bool { return s.buffer.Flush() == nil && s.control.Flush() == nil }

// pollInterval is how often the store is read for a run that another process is at work on.
const pollInterval = 500 * time.Millisecond

// follow sends one of a board's feeds, and reports whether the client has had it all.
func (s *Server) follow(r *http.Request, out stream, b *board, f *feed) bool {
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	for sent := f.seen(r.Header.Get("Last-Event-ID")); ; {
		events, grown := f.after(sent)
		for _, e := range events {
			sent++
			out.send(f.edition+"-"+strconv.Itoa(sent), e)
		}
		if flushed := out.flush(); !flushed || grown == nil {
			return flushed
		}
		var poll <-chan time.Time
		if b.cancel == nil {
			poll = time.After(pollInterval)
		}
		select {
		case <-grown:
		case <-beat.C:
			fmt.Fprint(out.buffer, ":\n\n")
		case <-poll:
			if run, err := s.findRun(s.lifetime, b.id); err != nil || s.catchUp(s.lifetime, b, &run) != nil {
				return false
			}
		case <-r.Context().Done():
			return false
		}
	}
}
