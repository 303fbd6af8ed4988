//go:build !linux || !(amd64 || arm64)

package walls

// RaiseForPython has nothing to raise on this system.
func RaiseForPython(_, _ []string) error { return nil }

// LimitPython sets no limit on this system, where the host's watch stands alone.
func LimitPython(int, int64) error { return nil }

// PythonChildFilter returns no filter on this system.
func PythonChildFilter() []byte { return nil }
