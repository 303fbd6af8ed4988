package sandbox

import (
	"context"
	"errors"
	"math"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/sandbox/internal/broker"
	"github.com/sluice-run/sluice/sandbox/internal/pool"
	"github.com/sluice-run/sluice/sandbox/internal/tape"
	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

// maxHead bounds the JSON in a frame, which decoded could take ten times its size.
const maxHead = 4 << 20

// errProtocol means that a worker sent what no sound worker sends.
var errProtocol = errors.New("the worker broke the protocol")

// A session is the host's side of one call: it serves the worker until the call is done.
type session struct {
	call    *Call
	request wire.Call
	texts   []string
	broker  *broker.Broker
	// world answers the worker: the broker, or the player, or the recorder in front of either.
	world    tape.World
	player   *tape.Player
	recorder *tape.Recorder
	report   *wire.Done      // nil unless the worker lived to send it
	killed   <-chan struct{} // closed once the watch has ended the worker

	result  Result
	logSize int64

	attending sync.Mutex // held by the goroutine of attend, but for where it may get stuck
	abandoned bool       // the call has ended without it

	mu      sync.Mutex
	pending map[uint32]context.CancelFunc // the requests that are being served aside
	serving int64                         // how many goroutines serve them, and those that were given up
	held    int64                         // the bytes of the requests that have no answer yet
	sending sync.RWMutex                  // shared by those that are sending their answers
}

// run gives the call to a worker, and releases the worker. Unless delivered,
// the worker was dead before it saw the call.
func (s *session) run(ctx context.Context, worker pool.Worker) (delivered bool, err error) {
	start := time.Now()
	s.request.Timeout = s.call.Policy.MaxTime()
	if deadline, ok := ctx.Deadline(); ok {
		s.request.Timeout = min(s.request.Timeout, deadline.Sub(start))
	}
	watch := startWatch(ctx, worker, s.request.Timeout, s.call.Policy)
	s.killed = watch.killed

	var done wire.Done
	var output string
	if err = worker.Conn().SendCall(&s.request); err == nil {
		delivered = true
		done, output, err = s.serve(ctx, worker.Conn())
	}
	s.cancelPending()
	s.result.Duration = time.Since(start)

	verdict := watch.stop()
	if err == nil {
		s.report = &done
	}
	if err != nil && verdict == nil {
		verdict = watch.explainDeath(err)
	} else if verdict != nil {
		delivered = true // it was the watch that ended the worker
	}
	worker.Release(verdict == nil && !endsWorker(done.Error))

	switch {
	case verdict != nil:
		return delivered, verdict
	case done.Error != nil:
		return true, watch.reword(tidy(done.Error))
	}
	output = validUTF8(output) // which can add to it
	if err := within(s.call.Policy, policies.LimitOutput, len(output)); err != nil {
		return true, err
	}
	s.result.Output = output
	return true, nil
}

// endsWorker reports whether a failure leaves its worker in doubt.
func endsWorker(failure *Error) bool {
	return failure != nil && (failure.Kind == KindInternal || failure.Kind == KindMemory)
}

// serve returns once the worker is done or dead, even if the host is stuck in its service.
func (s *session) serve(ctx context.Context, conn *wire.Conn) (done wire.Done, output string, err error) {
	bounds := wire.Bounds{Parts: 2, Bytes: int64(s.call.Policy.MaxMemory()) + maxHead, Keep: s.mostToKeep}
	frame, err := conn.Receive(bounds)
	// Most calls ask for nothing, and so need no second goroutine.
	if err == nil && frame.Kind != wire.KindDone {
		frame, err = s.attend(func() (wire.Frame, error) { return s.serveFrom(ctx, conn, bounds, frame) })
	}
	if err != nil {
		return done, "", err
	}
	return s.readDone(frame)
}

// serveFrom serves a frame and those after it, and returns the one that ends the call.
func (s *session) serveFrom(ctx context.Context, conn *wire.Conn, bounds wire.Bounds, frame wire.Frame) (_ wire.Frame, err error) {
	for err == nil && frame.Kind != wire.KindDone {
		switch frame.Kind {
		case wire.KindLog:
			err = s.log(runtimes.Level(frame.Text(0)), frame.Text(1))
		case wire.KindAsk:
			err = s.ask(ctx, conn, frame)
		case wire.KindCancel:
			s.settle(frame.ID)
		default:
			err = errProtocol
		}
		if err == nil {
			frame, err = conn.Receive(bounds)
		}
	}
	return frame, err
}

// mostToKeep spares the host from holding a part that it would only refuse.
func (s *session) mostToKeep(kind wire.Kind, part int) int64 {
	switch {
	case part == 0:
		return maxHead
	case kind == wire.KindDone:
		return s.call.Policy.Max(policies.LimitOutput)
	}
	return math.MaxInt64
}

func (s *session) readDone(frame wire.Frame) (done wire.Done, output string, err error) {
	switch {
	case frame.Skipped(0): // nothing else in a sound worker's head can be that long
		done.Error = runtimes.Errorf(KindException, "The lambda failed with an error that is too long to report: over %v", policies.Size(maxHead))
		done.Used = runtimes.UsedUnrecorded
	case frame.Head(&done) != nil:
		return wire.Done{}, "", errProtocol
	case frame.Skipped(1) && done.Error == nil:
		done.Error = AsError(policies.LimitOutput.Exceeded(s.call.Policy.Max(policies.LimitOutput)))
	}
	return done, frame.Text(1), nil
}

// validUTF8 puts U+FFFD for each byte that is not part of a character.
func validUTF8(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	var valid strings.Builder // not by way of []rune, which takes four times the room
	valid.Grow(len(text))
	for _, r := range text {
		valid.WriteRune(r)
	}
	return valid.String()
}

// tidy bounds what a worker says of a failure.
func tidy(failure *Error) *Error {
	switch failure.Kind {
	case KindSyntax, KindException, KindDenied, KindTimeout, KindMemory, KindLimit:
	default:
		failure.Kind = KindInternal
	}
	wire.Shorten(failure)
	return failure
}
