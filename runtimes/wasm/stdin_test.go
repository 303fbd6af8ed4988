package wasm

import (
	"io"
	"testing"
	"testing/iotest"

	"github.com/sluice-run/sluice/runtimes"
)

type notingHost struct {
	runtimes.Host
	used runtimes.Use
}

func (h *notingHost) Note(use runtimes.Use) { h.used |= use }

func TestReadingStdinUsesWhatDiffersBetweenRuns(t *testing.T) {
	host := new(notingHost)
	call := &runtimes.Call{Input: []byte(`{"tasks":[{"workerOutput":0,"own":{"workerOutput":0}}]}`), Texts: []string{"<\n>"}}
	got, err := io.ReadAll(iotest.OneByteReader(&stdin{guest: &guest{call: call, host: host}}))
	if want := `{"tasks":[{"workerOutput":"<\n>","own":{"workerOutput":0}}]}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
	if host.used != runtimes.UsedExecutionID|runtimes.UsedDuration {
		t.Errorf("noted %b", host.used)
	}
}
