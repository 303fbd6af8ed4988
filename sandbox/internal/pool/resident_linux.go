package pool

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
)

// resident keeps statm open: it is read after every call, and an open file
// stays with its process even when the id is used again.
type resident struct{ statm *os.File }

func openResident(pid int) (resident, error) {
	statm, err := os.Open(fmt.Sprintf("/proc/%d/statm", pid))
	return resident{statm}, err
}

// size leaves out the pages of the binary and its libraries, which are shared,
// and which fault in as code runs for the first time.
func (r resident) size() int64 {
	var buffer [128]byte
	n, _ := r.statm.ReadAt(buffer[:], 0) // io.EOF as a rule, and nothing from a dead process
	_, rest, _ := bytes.Cut(buffer[:n], []byte(" "))
	all, rest, _ := bytes.Cut(rest, []byte(" "))
	shared, _, _ := bytes.Cut(rest, []byte(" "))
	return (pages(all) - pages(shared)) * int64(os.Getpagesize())
}

func pages(field []byte) int64 {
	n, _ := strconv.ParseInt(string(field), 10, 64)
	return n
}

// Close releases the gauge.
func (r resident) Close() { _ = r.statm.Close() }
