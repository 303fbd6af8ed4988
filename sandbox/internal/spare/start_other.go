//go:build !linux

package spare

// Start does nothing here: finding the binary would take package os.
func Start(func(args []string) bool) {}
