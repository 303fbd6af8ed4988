//go:build !linux || !(amd64 || arm64)

package walls

// Supported reports that no wall can be raised here.
func Supported() Support { return Support{} }

// CloseInherited leaves the descriptors alone, where a worker could open any file anyway.
func CloseInherited(int) error { return nil }

// RaiseForWorker has nothing to raise on this system.
func RaiseForWorker(int64) error { return nil }

// RaiseAroundCompile only calls compile on this system.
func RaiseAroundCompile(_ int64, _ string, compile func()) error {
	compile()
	return nil
}
