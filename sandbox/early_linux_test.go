package sandbox

import (
	"os"
	"slices"
	"testing"

	"github.com/sluice-run/sluice/policies"
	"github.com/sluice-run/sluice/sandbox/early"
)

func TestAnEarlyWorkerServesTheFirstCallOrIsDismissed(t *testing.T) {
	wanted := func(args []string) bool { return slices.Equal(args, os.Args) }
	early.StartWorker(wanted)
	started := children(t)
	box := newBox(t, Options{})
	wantOutput(t, box, js("return 1"), "1")
	if now := children(t); len(started) != 1 || !slices.Equal(now, started) {
		t.Errorf("started %v, and now there are %v", started, now)
	}
	box.Close()

	early.StartWorker(wanted)
	box = newBox(t, Options{})
	wantOutput(t, box, js("return 2").under(policies.Policy{Memory: policies.GiB}), "2")
	box.Close()
	if left := children(t); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
