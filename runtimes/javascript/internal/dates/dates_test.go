package dates

import (
	"testing"
	"time"
	_ "time/tzdata"
)

// The answers are Node's.
func TestLocalTimesAroundAChangeOfTheClocks(t *testing.T) {
	for _, c := range []struct{ zone, text, want string }{
		{"America/New_York", "2024-03-10", "2024-03-10 00:00:00"},
		{"America/New_York", "March 10, 2024", "2024-03-10 05:00:00"},
		{"America/New_York", "2024-03-10T02:30", "2024-03-10 07:30:00"},
		{"America/New_York", "2024-03-10T03:30", "2024-03-10 07:30:00"},
		{"America/New_York", "2024-11-03T01:30", "2024-11-03 05:30:00"},
		{"Europe/Berlin", "2024-10-27 02:30", "2024-10-27 00:30:00"},
		{"Europe/Berlin", "2024-10-27 03:30", "2024-10-27 02:30:00"},
	} {
		zone, err := time.LoadLocation(c.zone)
		if err != nil {
			t.Fatal(err)
		}
		if got := time.UnixMilli(int64(Parse(c.text, zone))).UTC().Format(time.DateTime); got != c.want {
			t.Errorf("%s in %s: got %s UTC, want %s", c.text, c.zone, got, c.want)
		}
	}
}
