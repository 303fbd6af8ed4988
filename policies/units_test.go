package policies

import "testing"

func TestSizes(t *testing.T) {
	for text, want := range map[string]Size{"512MiB": 512 * MiB, "1.5 gb": 1_500_000_000, "64m": 64 * MiB, "7": 7, "": 0, "MiB": 0, "-1k": 0, "1 bit": 0, "1e30": 0, "NaN": 0} {
		got, err := ParseSize(text)
		if got != want || (err == nil) != (want > 0) {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
		if again, _ := ParseSize(got.String()); again != got {
			t.Errorf("%v reads back as %v", got, again)
		}
	}
}
