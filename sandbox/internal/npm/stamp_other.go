//go:build !linux && !darwin

package npm

import "io/fs"

func fileStamp(info fs.FileInfo) stamp {
	return stamp{Size: info.Size(), Changed: info.ModTime().UnixNano()}
}
