package server

import (
	"context"
	"net/http"
	"sync"
)

// A queue lets some work go on at once, has some more wait, and refuses the rest.
type queue struct {
	of             string
	places, active chan struct{}
}

func newQueue(of string, active, waiting int) *queue {
	return &queue{of, make(chan struct{}, active+waiting), make(chan struct{}, active)}
}

// admit takes a place in a queue, which a shutdown waits for until leave is called.
func (s *Server) admit(q *queue) (leave func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.draining {
		return nil, errDraining()
	}
	select {
	case q.places <- struct{}{}:
		s.work.Add(1)
		return func() { <-q.places; s.work.Done() }, nil
	default:
		return nil, refuse(http.StatusTooManyRequests, "the queue of %s is full: try again shortly", q.of)
	}
}

func errDraining() error { return refuse(http.StatusServiceUnavailable, "the server is shutting down") }

// turn waits until admitted work may start, or ctx ends. Either way, call done afterwards.
func (q *queue) turn(ctx context.Context) (done func()) {
	select {
	case q.active <- struct{}{}:
		return func() { <-q.active }
	case <-ctx.Done():
		return func() {}
	}
}

// queued gives a handler that uses the sandbox a place in the queue, before its body takes up memory.
func (s *Server) queued(handle handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		leave, err := s.admit(s.lambdas)
		if err != nil {
			return err
		}
		leave = sync.OnceFunc(leave)
		defer leave()
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		// Once the call is cancelled, a shutdown need not wait for a client that is slow to take its answer.
		defer context.AfterFunc(s.lifetime, func() { cancel(); leave() })()
		return handle(w, r.WithContext(ctx))
	}
}

// largeText is the size from which a workflow or a policy is parsed alone. That can take a hundred times its size.
const largeText = 256 << 10

// turnToParse waits until a text may be parsed. Unless it fails, call done afterwards.
func (s *Server) turnToParse(text []byte) (done func(), err error) {
	if len(text) < largeText {
		return func() {}, nil
	}
	select {
	case s.parsing <- struct{}{}:
		return func() { <-s.parsing }, nil
	case <-s.lifetime.Done():
		return nil, errDraining()
	}
}

// streamed gives a handler that sends events one of the places for streams.
func (s *Server) streamed(handle handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		select {
		case s.streams <- struct{}{}:
			defer func() { <-s.streams }()
			return handle(w, r)
		default:
			return refuse(http.StatusTooManyRequests, "%d streams are open: try again shortly, or raise the limit with --max-streams", cap(s.streams))
		}
	}
}
