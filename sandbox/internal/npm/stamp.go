package npm

import (
	"os"
	"time"
)

// A stamp changes whenever the file at a path does. It is zero if there is none.
type stamp struct {
	Size    int64  `json:"s,omitempty"` // -1 for a folder
	Changed int64  `json:"c,omitempty"` // nanoseconds since the epoch
	Inode   uint64 `json:"i,omitempty"`
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return stamp{}
	case info.IsDir():
		return stamp{Size: -1}
	}
	return fileStamp(info)
}

// recent reports whether the file could change again within the same tick of
// its file system's clock, and so keep its stamp.
func (s stamp) recent() bool {
	tick := 20 * time.Millisecond
	if s.Changed%int64(time.Second) == 0 {
		tick = 2 * time.Second
	}
	return time.Since(time.Unix(0, s.Changed)).Abs() < tick
}
