package pool

import "fmt"

// A Gauge measures, from outside, how much a process has grown.
type Gauge struct {
	resident
	idle int64
}

// NewGauge takes the present resident size of a process as its idle size.
func NewGauge(pid int) (*Gauge, error) {
	r, err := openResident(pid)
	if err != nil {
		return nil, fmt.Errorf("watching the memory of a worker: %w", err)
	}
	return &Gauge{resident: r, idle: r.size()}, nil
}

// Growth returns the bytes that the process has gained, or 0 once it is dead.
func (g *Gauge) Growth() int64 { return max(0, g.size()-g.idle) }
