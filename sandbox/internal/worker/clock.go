package worker

import (
	"time"

	"github.com/sluice-run/sluice/sandbox/internal/wire"
)

// A clock records its readings as steps in microseconds, and repeats those of
// an earlier call before it takes new ones.
type clock struct {
	script []int64 // the steps still to repeat
	steps  []int64

	last   int64 // the latest reading
	base   int64 // the reading from which the real clock takes over
	baseAt time.Time
}

func (c *clock) read() int64 {
	now := time.Now()
	switch {
	case len(c.script) > 0:
		c.base, c.baseAt, c.script = c.last+c.script[0], now, c.script[1:]
	case c.baseAt.IsZero():
		c.base, c.baseAt = now.UnixMicro(), now
	}
	reading := c.base + now.Sub(c.baseAt).Microseconds()
	if len(c.steps) < wire.MaxReadings {
		c.steps = append(c.steps, reading-c.last)
	}
	c.last = reading
	return reading
}
