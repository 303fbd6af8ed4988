package wire

import (
	"strings"
	"time"

	"github.com/sluice-run/sluice/runtimes"
)

// A Kind says what a frame is, and so what its parts are. A "head" is JSON.
type Kind uint8

// The kinds of frame, in the order of a call.
const (
	KindReady  Kind = iota + 1 // worker to host, once. No parts
	KindCall                   // host to worker: a Call head, the seed, the source, the input, then each text
	KindAsk                    // worker to host: a runtimes.Request head, its data
	KindAnswer                 // host to worker, with the ask's id: an Answer head, the reply's data
	KindCancel                 // worker to host, with the id of an ask that it gave up. No parts
	KindLog                    // worker to host: the level, the text
	KindDone                   // worker to host: a Done head, the output

	KindModule // host to a Wasm worker, once and before it is ready: the module
)

// Call is the head of the frame that starts a call.
type Call struct {
	runtimes.Call
	// Check asks to parse the script and not to run it.
	Check bool `json:"check,omitempty"`
	// Lower asks for the script, a file of an npm package, as the JSON of an npm.Lowered.
	Lower bool `json:"lower,omitempty"`
	// Timeout is when the worker should stop the guest itself, in nanoseconds.
	// The host kills a worker that does not.
	Timeout time.Duration `json:"timeout"`
	// MaxLogs is how many bytes of logs the host takes, counting LogOverhead for
	// each entry. A worker sends the entry that passes it, and no more.
	MaxLogs int64 `json:"maxLogs"`
	// Seed is 32 bytes from which all of the guest's randomness follows.
	Seed []byte `json:"-"`
	// Clock is set in a replay: the readings to repeat, as in Done. When they
	// run out, the clock goes on from the last one at its usual pace.
	Clock []int64 `json:"clock,omitempty"`
}

// LogOverhead is what an entry counts for beside its text, so that empty ones add up too.
const LogOverhead = 16

// MaxReadings is how many clock readings a call records. A call that takes
// more is marked runtimes.UsedUnrecorded.
const MaxReadings = 100_000

// Answer is the head of the frame that answers an ask.
type Answer struct {
	runtimes.Reply
	Error *runtimes.Error `json:"error,omitempty"`
}

// Done is the head of the frame that ends a call.
type Done struct {
	Error *runtimes.Error `json:"error,omitempty"`
	Used  runtimes.Use    `json:"used,omitempty"`
	// Clock holds each reading that the guest took, in microseconds: the first
	// since the epoch, and each other since the one before.
	Clock []int64 `json:"clock,omitempty"`
}

// maxMessage bounds each text of an error, which a lambda chooses.
const maxMessage = 64 << 10

// Shorten cuts the texts of a failure to what is worth reporting. It does nothing for nil.
func Shorten(failure *runtimes.Error) {
	if failure == nil {
		return
	}
	const mark = "… (cut)"
	for _, text := range []*string{&failure.Message, &failure.Hint, &failure.Excerpt, &failure.File, &failure.Code} {
		if len(*text) > maxMessage {
			*text = strings.ToValidUTF8((*text)[:maxMessage-len(mark)], "") + mark
		}
	}
}
