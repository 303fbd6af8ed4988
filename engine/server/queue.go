package server

import (
	"context"
	"net/http"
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
