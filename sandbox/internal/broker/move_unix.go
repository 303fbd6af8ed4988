//go:build unix

package broker

import "golang.org/x/sys/unix"

// move renames between two folders that are held open, which os.Root cannot.
func move(source, target place) error {
	from, err := source.folder.Open(".")
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := target.folder.Open(".")
	if err != nil {
		return err
	}
	defer to.Close()
	return unix.Renameat(int(from.Fd()), source.name, int(to.Fd()), target.name)
}
