//go:build !linux

package pool

import "github.com/shirou/gopsutil/v4/process"

type resident struct{ process *process.Process }

func openResident(pid int) (resident, error) {
	p, err := process.NewProcess(int32(pid))
	return resident{p}, err
}

func (r resident) size() int64 {
	info, err := r.process.MemoryInfo()
	if err != nil {
		return 0
	}
	return int64(info.RSS)
}

// Close releases the gauge.
func (resident) Close() {}
