package sandbox

import (
	"context"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

// maxHeaders is more than servers take. A record looks for each in the whole reply.
const maxHeaders = 256

// ask serves one request of the worker. Those that may wait on the world or on another worker are
// served aside, so that several can be under way and the worker can give one up.
func (s *session) ask(ctx context.Context, conn *wire.Conn, frame wire.Frame) error {
	if frame.Skipped(0) {
		refusal := runtimes.Errorf(KindLimit, "Limit exceeded: the path, URL and headers of a request may be at most %v", policies.Size(maxHead))
		return send(conn, frame.ID, wire.Answer{Error: refusal})
	}
	var request runtimes.Request
	if frame.Head(&request) != nil {
		return errProtocol
	}
	if len(request.Headers) > maxHeaders {
		return send(conn, frame.ID, wire.Answer{Error: runtimes.Errorf(KindLimit, "Limit exceeded: a request may have at most %d headers", maxHeaders)})
	}
	request.Data = frame.Part(1)
	size := int64(len(frame.Part(0)) + len(request.Data))
	switch request.Op {
	case runtimes.OpFetch, runtimes.OpFunc, runtimes.OpModule:
		return s.serveAside(ctx, conn, frame.ID, request, size)
	default:
		var answer wire.Answer
		if err := s.mayStick(func() { answer = s.answer(ctx, request) }); err != nil {
			return err
		}
		return send(conn, frame.ID, answer)
	}
}

func (s *session) serveAside(ctx context.Context, conn *wire.Conn, id uint32, request runtimes.Request, size int64) error {
	// The request ends when the call does. If it heard of the caller's deadline
	// itself, the lambda would see a failed request before it timed out.
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	if refusal := s.admit(id, size, cancel); refusal != nil {
		cancel()
		return send(conn, id, wire.Answer{Error: refusal})
	}
	go func() {
		defer s.giveBack(1, 0)
		answer := s.answer(ctx, request)
		// Until the worker has read the answer, the host holds that in place of the request.
		s.giveBack(0, size-int64(len(answer.Data)))
		defer s.giveBack(0, int64(len(answer.Data)))
		s.sending.RLock()
		defer s.sending.RUnlock()
		if s.settle(id) {
			_ = send(conn, id, answer) // serve sees a dead worker for itself
		}
	}()
	return nil
}

// admit books a request to be served aside, unless the host holds too much for
// this call already. A lambda can send one body many times over at no cost to itself.
func (s *session) admit(id uint32, size int64, cancel context.CancelFunc) *Error {
	s.mu.Lock()
	defer s.mu.Unlock()
	policy := s.call.Policy
	// A low limit on fetches is no limit on the embedder's functions.
	most := max(policy.Max(policies.LimitFetches), policies.Policy{}.Max(policies.LimitFetches))
	switch {
	case s.pending[id] != nil:
		return runtimes.AsError(errProtocol)
	case s.serving > most:
		return runtimes.Errorf(KindLimit, "Limit exceeded: at most %d requests may be under way", most).
			WithHint("raise it with --max-fetches")
	case s.held+size > int64(policy.MaxMemory()):
		return runtimes.Errorf(KindLimit, "Limit exceeded: the requests under way may hold at most %v", policy.MaxMemory()).
			WithHint("send fewer at once, or raise it with --memory")
	}
	if s.pending == nil {
		s.pending = map[uint32]context.CancelFunc{}
	}
	s.pending[id] = cancel
	s.serving++
	s.held += size
	return nil
}

func (s *session) giveBack(goroutines, bytes int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.serving -= goroutines
	s.held -= bytes
}

func (s *session) answer(ctx context.Context, request runtimes.Request) wire.Answer {
	if request.Op != runtimes.OpText {
		reply, failure := s.world.Do(ctx, request)
		return wire.Answer{Reply: reply, Error: failure}
	}
	if request.Offset < 0 || request.Offset >= int64(len(s.texts)) {
		return wire.Answer{Error: runtimes.Errorf(KindInternal, "the input has no text %d", request.Offset)}
	}
	return wire.Answer{Reply: runtimes.Reply{Data: wire.Bytes(s.texts[request.Offset])}}
}

func send(conn *wire.Conn, id uint32, answer wire.Answer) error {
	return conn.SendHead(wire.KindAnswer, id, answer, answer.Data)
}

// settle ends a request that is served aside, and reports whether it was still wanted.
func (s *session) settle(id uint32) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	cancel, wanted := s.pending[id]
	if wanted {
		cancel()
		delete(s.pending, id)
	}
	return wanted
}

// cancelPending ends all requests that are served aside, and waits for the
// answers that are half sent, so that none reaches the worker's next call.
func (s *session) cancelPending() {
	s.mu.Lock()
	for _, cancel := range s.pending {
		cancel()
	}
	clear(s.pending)
	s.mu.Unlock()

	s.sending.Lock()
	defer s.sending.Unlock()
}
