package javascript_test

import (
	"context"
	"crypto/rand"
	"path"
	"sync"
	"time"

	"github.com/sluice-run/sluice/runtimes"
)

// memoryHost serves files and texts from memory, and records what the guest uses.
type memoryHost struct {
	runtimes.Base
	files map[string]string
	texts map[int64]string

	mu   sync.Mutex
	used runtimes.Use
	ops  []runtimes.Op
}

func (h *memoryHost) Do(_ context.Context, request runtimes.Request) (runtimes.Reply, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.ops = append(h.ops, request.Op)
	switch request.Op {
	case runtimes.OpResolve:
		return runtimes.Reply{Name: path.Join(request.From, request.Name)}, nil
	case runtimes.OpModule:
		return runtimes.Reply{Data: []byte(h.files[request.Name])}, nil
	case runtimes.OpText:
		return runtimes.Reply{Data: []byte(h.texts[request.Offset])}, nil
	case runtimes.OpFunc:
		return runtimes.Reply{Data: request.Data}, nil
	default:
		return runtimes.Reply{}, runtimes.Errorf(runtimes.KindDenied, "Refused").WithHint("ask nicely")
	}
}

func (h *memoryHost) Log(runtimes.Level, string) {}

func (h *memoryHost) Now() time.Time {
	h.Note(runtimes.UsedClock)
	return time.Now()
}

func (h *memoryHost) Random(p []byte) {
	h.Note(runtimes.UsedRandom)
	_, _ = rand.Read(p)
}

func (h *memoryHost) Note(use runtimes.Use) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.used |= use
}

func newCall(name, source string) *runtimes.Call {
	language, _ := runtimes.LanguageOf(name)
	return &runtimes.Call{
		Script: runtimes.Script{Language: language, Name: name, Source: source},
		Dir:    "/work",
		Input: []byte(`{"tasks":[{"taskId":"a","taskTitle":"A","taskType":"transformer","status":"success","duration":3,` +
			`"transformerOutput":0,"workerOutput":1}],"meta":{"transformerId":"b","dependencyCount":1,"executionId":"run-1"}}`),
		Texts:  []string{"41"},
		Limits: runtimes.Limits{Nesting: 100},
	}
}
