package overrun

import (
	"testing"

	"github.com/sluice-run/sluice/policies"
)

func TestSizeIsWordedAsThePolicyWordsIt(t *testing.T) {
	for _, limit := range []int64{1, 1000, 1 << 10, 1536 << 10, 64 << 20, 1 << 30, 1 << 40} {
		got, want := Size("an output", limit, "--max-output"), policies.LimitOutput.Exceeded(limit)
		if got.Summary() != want.Reason || got.Hint != want.Fix {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
