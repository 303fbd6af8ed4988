package sandbox

import (
	"context"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/broker"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

// ask serves one request of the worker. Those that may wait on the world are
// served aside, so that several can be under way and the worker can give one up.
func (s *session) ask(ctx context.Context, conn *wire.Conn, frame wire.Frame) error {
	var request runtimes.Request
	if frame.Head(&request) != nil {
		return errProtocol
	}
	request.Data = frame.Part(1)
	if request.Op != runtimes.OpFetch && request.Op != runtimes.OpFunc {
		return send(conn, frame.ID, s.answer(ctx, request))
	}

	s.mu.Lock()
	_, taken := s.pending[frame.ID]
	most := s.call.Policy.Max(policies.LimitFetches)
	crowded := int64(len(s.pending)) > most
	if !taken && !crowded {
		if s.pending == nil {
			s.pending = map[uint32]context.CancelFunc{}
		}
		ctx, s.pending[frame.ID] = context.WithCancel(ctx)
	}
	s.mu.Unlock()
	switch {
	case taken:
		return errProtocol
	case crowded:
		return send(conn, frame.ID, wire.Answer{Error: broker.Refused(policies.LimitFetches.Exceeded(most))})
	}
	go func() {
		answer := s.answer(ctx, request)
		s.sending.RLock()
		defer s.sending.RUnlock()
		if s.settle(frame.ID) {
			_ = send(conn, frame.ID, answer) // serve sees a dead worker for itself
		}
	}()
	return nil
}

func (s *session) answer(ctx context.Context, request runtimes.Request) wire.Answer {
	if request.Op != runtimes.OpText {
		reply, failure := s.broker.Do(ctx, request)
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
