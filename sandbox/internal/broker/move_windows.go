package broker

import (
	"os"
	"path/filepath"
)

// move renames by path, since Windows has no call that takes two open folders.
func move(source, target place) error {
	return os.Rename(filepath.Join(source.folder.Name(), source.name), filepath.Join(target.folder.Name(), target.name))
}
